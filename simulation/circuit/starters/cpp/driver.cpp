// The driving: this is the file to change. The car heads for open road, goes no faster than lets
// it brake for what it sees, and backs out when it is stuck. Speeds are in km/h.
#include "driver.h"

#include <algorithm>
#include <cmath>

namespace {

constexpr double TOP_SPEED = 210;
constexpr double HAIRPIN_SPEED = 42;
constexpr double BRAKING = 7;  // m/s2 that it counts on; the car can do about twice that
constexpr double SHIFT_UP_RPM = 8800;
constexpr double SHIFT_DOWN_RPM = 5000;
constexpr double WHEEL_RADIUS = 0.3276;  // m
constexpr double DEGREE = 3.141592653589793 / 180;

// The 2008 car has 18 opponent sectors instead of 36, and its wheels turn further.
double steerFor(const Sensors& sensors, double wheelAngle) {
    double lock = (sensors.list("opponents").size() == 18 ? 45 : 21) * DEGREE;
    return std::clamp(wheelAngle, -21 * DEGREE, 21 * DEGREE) / lock;
}

// Metres to the nearest car in some 10 degree sectors. Sector 0 is just right of the nose, and -1
// just left of it.
double nearestCar(const Sensors& sensors, int firstSector, int lastSector) {
    const std::vector<double>& cars = sensors.list("opponents");
    auto nose = cars.begin() + cars.size() / 2;
    return *std::min_element(nose + firstSector, nose + lastSector + 1);
}

// How far to turn left, in radians, to get round other cars.
double swerve(const Sensors& sensors) {
    double left = nearestCar(sensors, -2, -1), right = nearestCar(sensors, 0, 1);
    double position = sensors.number("trackPos"), turn = 0;
    if (std::min(left, right) < 14 + sensors.number("speedX") / 5) {
        bool passOnLeft = std::abs(position) > 0.6 ? position < 0 : right < left;
        turn = passOnLeft ? 0.12 : -0.12;
    }
    if (nearestCar(sensors, -9, -3) < 5) turn -= 0.08;
    if (nearestCar(sensors, 2, 8) < 5) turn += 0.08;
    return turn;
}

// Press the pedals to reach a speed, gently enough that the tyres keep their grip.
Action reachSpeed(const Sensors& sensors, double target) {
    double speed = sensors.number("speedX");
    const std::vector<double>& wheels = sensors.list("wheelSpinVel");
    double wheelspin = (wheels[2] + wheels[3]) / 2 * WHEEL_RADIUS * 3.6 - speed;
    double grip = 1.5 - wheelspin / 6 - std::abs(sensors.number("speedY")) / 10;
    Action action;
    action.accel = std::clamp(std::min((target - speed) / 6, grip), 0.0, 1.0);
    action.brake = speed < -2 ? 0.5 : std::clamp((speed - target) / 20, 0.0, 0.5);
    return action;
}

}  // namespace

Action Driver::drive(const Sensors& sensors) {
    bool hasStarted = sensors.number("curLapTime") > 0;
    bool isStill = hasStarted && reverseTicks == 0 && sensors.number("speedX") < 3;
    stuckTicks = isStill ? stuckTicks + 1 : 0;
    if (stuckTicks > 90) reverseTicks = 130;

    bool isLost = std::abs(sensors.number("trackPos")) > 1 || std::abs(sensors.number("angle")) > 1;
    return isLost || reverseTicks > 0 ? rejoin(sensors) : race(sensors);
}

Action Driver::race(const Sensors& sensors) {
    // Average the range finders' directions, with far more weight on those that see further.
    const std::vector<double>& track = sensors.list("track");
    double sum = 0, weights = 1e-9;
    for (std::size_t i = 0; i < ANGLES.size(); i++) {
        ranges[i] += (track[i] - ranges[i]) * 0.35;  // a running average, in case of noise
        double weight = ranges[i] * ranges[i] * ranges[i];
        sum -= ANGLES[i] * DEGREE * weight;
        weights += weight;
    }
    double position = sensors.number("trackPos");
    double heading = sum / weights - 0.25 * position * std::abs(position) + swerve(sensors);

    double room = std::max(std::max({ranges[8], ranges[9], ranges[10]}) - 14, 0.0);
    double safeSpeed = std::hypot(HAIRPIN_SPEED, 3.6 * std::sqrt(2 * BRAKING * room));
    double followingSpeed = 8 * nearestCar(sensors, -1, 0) - 20;

    Action action = reachSpeed(sensors, std::min({TOP_SPEED, safeSpeed, followingSpeed}));
    action.steer = steerFor(sensors, heading * 80 / (60 + std::abs(sensors.number("speedX"))));
    action.gear = chooseGear(sensors);
    return action;
}

// Off the road, facing the wrong way or stuck: turn towards the middle of the road, slowly.
Action Driver::rejoin(const Sensors& sensors) {
    double inwards = std::clamp(sensors.number("trackPos") * 0.5, -0.6, 0.6);
    double heading = std::remainder(sensors.number("angle") - inwards, 360 * DEGREE);
    if (reverseTicks > 0) {
        bool isLinedUp = std::abs(heading) < 0.2 && reverseTicks < 60;
        reverseTicks = isLinedUp ? 0 : reverseTicks - 1;
        return {sensors.number("speedX") > -15 ? 0.6 : 0, 0, steerFor(sensors, -heading), -1};
    }
    Action action = reachSpeed(sensors, std::abs(heading) < 0.7 ? 40 : 18);
    action.steer = steerFor(sensors, heading);
    action.gear = chooseGear(sensors);
    return action;
}

// SCR has no automatic gearbox. After a shift, the revs need a moment to settle.
int Driver::chooseGear(const Sensors& sensors) {
    int gear = static_cast<int>(sensors.number("gear"));
    if (gear < 1 || sensors.number("speedX") < 40) return 1;
    if (++ticksSinceShift < 25) return gear;
    double rpm = sensors.number("rpm");
    int wanted = std::clamp(gear + (rpm > SHIFT_UP_RPM) - (rpm < SHIFT_DOWN_RPM), 1, 6);
    if (wanted != gear) ticksSinceShift = 0;
    return wanted;
}
