/**
 * The driving: this is the file to change. The car heads for open road, goes no faster than lets it
 * brake for what it sees, and backs out when it is stuck. Speeds are in km/h.
 *
 * <p>A new Driver is made for every race.
 */
final class Driver {
    /** Where the 19 range finders point, in degrees. Negative is left. */
    static final double[] ANGLES = {
        -90, -65, -45, -32, -22, -15, -10, -6, -3, 0, 3, 6, 10, 15, 22, 32, 45, 65, 90
    };

    private static final double TOP_SPEED = 210;
    private static final double HAIRPIN_SPEED = 42;
    private static final double BRAKING = 7; // m/s2 that it counts on; the car can do twice that
    private static final double SHIFT_UP_RPM = 8800;
    private static final double SHIFT_DOWN_RPM = 5000;
    private static final double WHEEL_RADIUS = 0.3276; // m
    private static final double DEGREE = Math.PI / 180;

    private final double[] ranges = new double[ANGLES.length];
    private int ticksSinceShift;
    private int stuckTicks;
    private int reverseTicks;

    /** Called 50 times for each second of the race. */
    Action drive(Sensors sensors) {
        boolean hasStarted = sensors.number("curLapTime") > 0;
        boolean isStill = hasStarted && reverseTicks == 0 && sensors.number("speedX") < 3;
        stuckTicks = isStill ? stuckTicks + 1 : 0;
        if (stuckTicks > 90) reverseTicks = 130;

        boolean isOffRoad = Math.abs(sensors.number("trackPos")) > 1;
        boolean isTurnedRound = Math.abs(sensors.number("angle")) > 1;
        return isOffRoad || isTurnedRound || reverseTicks > 0 ? rejoin(sensors) : race(sensors);
    }

    private Action race(Sensors sensors) {
        // Average the range finders' directions, with far more weight on those that see further.
        double[] track = sensors.list("track");
        double sum = 0, weights = 1e-9;
        for (int i = 0; i < ANGLES.length; i++) {
            ranges[i] += (track[i] - ranges[i]) * 0.35; // a running average, in case of noise
            double weight = ranges[i] * ranges[i] * ranges[i];
            sum -= ANGLES[i] * DEGREE * weight;
            weights += weight;
        }
        double position = sensors.number("trackPos");
        double heading = sum / weights - 0.25 * position * Math.abs(position) + swerve(sensors);

        double room = Math.max(Math.max(ranges[9], Math.max(ranges[8], ranges[10])) - 14, 0);
        double safeSpeed = Math.hypot(HAIRPIN_SPEED, 3.6 * Math.sqrt(2 * BRAKING * room));
        double followingSpeed = 8 * nearestCar(sensors, -1, 0) - 20;

        double target = Math.min(TOP_SPEED, Math.min(safeSpeed, followingSpeed));
        Action action = reachSpeed(sensors, target);
        action.steer = steerFor(sensors, heading * 80 / (60 + Math.abs(sensors.number("speedX"))));
        action.gear = chooseGear(sensors);
        return action;
    }

    /** Off the road, facing the wrong way or stuck: turn towards the middle of the road, slowly. */
    private Action rejoin(Sensors sensors) {
        double inwards = clamp(sensors.number("trackPos") * 0.5, -0.6, 0.6);
        double heading = Math.IEEEremainder(sensors.number("angle") - inwards, 360 * DEGREE);
        if (reverseTicks > 0) {
            boolean isLinedUp = Math.abs(heading) < 0.2 && reverseTicks < 60;
            reverseTicks = isLinedUp ? 0 : reverseTicks - 1;
            Action action = new Action();
            action.accel = sensors.number("speedX") > -15 ? 0.6 : 0;
            action.steer = steerFor(sensors, -heading);
            action.gear = -1;
            return action;
        }
        Action action = reachSpeed(sensors, Math.abs(heading) < 0.7 ? 40 : 18);
        action.steer = steerFor(sensors, heading);
        action.gear = chooseGear(sensors);
        return action;
    }

    /** SCR has no automatic gearbox. After a shift, the revs need a moment to settle. */
    private int chooseGear(Sensors sensors) {
        int gear = (int) sensors.number("gear");
        if (gear < 1 || sensors.number("speedX") < 40) return 1;
        if (++ticksSinceShift < 25) return gear;
        double rpm = sensors.number("rpm");
        int wanted = gear;
        if (rpm > SHIFT_UP_RPM && gear < 6) wanted++;
        if (rpm < SHIFT_DOWN_RPM && gear > 1) wanted--;
        if (wanted != gear) ticksSinceShift = 0;
        return wanted;
    }

    /** Press the pedals to reach a speed, gently enough that the tyres keep their grip. */
    private static Action reachSpeed(Sensors sensors, double target) {
        double speed = sensors.number("speedX");
        double[] wheels = sensors.list("wheelSpinVel");
        double wheelspin = (wheels[2] + wheels[3]) / 2 * WHEEL_RADIUS * 3.6 - speed;
        double grip = 1.5 - wheelspin / 6 - Math.abs(sensors.number("speedY")) / 10;
        Action action = new Action();
        action.accel = clamp(Math.min((target - speed) / 6, grip), 0, 1);
        action.brake = speed < -2 ? 0.5 : clamp((speed - target) / 20, 0, 0.5);
        return action;
    }

    /** How far to turn left, in radians, to get round other cars. */
    private static double swerve(Sensors sensors) {
        double left = nearestCar(sensors, -2, -1), right = nearestCar(sensors, 0, 1);
        double position = sensors.number("trackPos"), turn = 0;
        if (Math.min(left, right) < 14 + sensors.number("speedX") / 5) {
            boolean passOnLeft = Math.abs(position) > 0.6 ? position < 0 : right < left;
            turn = passOnLeft ? 0.12 : -0.12;
        }
        if (nearestCar(sensors, -9, -3) < 5) turn -= 0.08;
        if (nearestCar(sensors, 2, 8) < 5) turn += 0.08;
        return turn;
    }

    /**
     * Metres to the nearest car in some 10 degree sectors. Sector 0 is just right of the nose, and
     * -1 just left of it.
     */
    private static double nearestCar(Sensors sensors, int firstSector, int lastSector) {
        double[] cars = sensors.list("opponents");
        double nearest = Double.POSITIVE_INFINITY;
        for (int sector = firstSector; sector <= lastSector; sector++) {
            nearest = Math.min(nearest, cars[cars.length / 2 + sector]);
        }
        return nearest;
    }

    /** The 2008 car has 18 opponent sectors instead of 36, and its wheels turn further. */
    private static double steerFor(Sensors sensors, double wheelAngle) {
        double lock = (sensors.list("opponents").length == 18 ? 45 : 21) * DEGREE;
        return clamp(wheelAngle, -21 * DEGREE, 21 * DEGREE) / lock;
    }

    private static double clamp(double value, double least, double most) {
        return Math.max(least, Math.min(most, value));
    }
}
