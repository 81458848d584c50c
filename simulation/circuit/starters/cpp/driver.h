// What a driver senses, what it can do, and what it remembers between ticks.
#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

// One tick's readings, by their SCR names.
struct Sensors {
    std::map<std::string, std::vector<double>> readings;

    const std::vector<double>& list(const std::string& name) const { return readings.at(name); }
    double number(const std::string& name) const { return list(name).at(0); }
};

struct Action {
    double accel = 0;  // 0 to 1
    double brake = 0;  // 0 to 1
    double steer = 0;  // -1 to 1, and +1 is full left
    int gear = 1;      // -1 is reverse, 0 neutral, then 1 to 6
};

// A new one is made for every race.
class Driver {
public:
    // Where the 19 range finders point, in degrees. Negative is left.
    static constexpr std::array<double, 19> ANGLES = {
        -90, -65, -45, -32, -22, -15, -10, -6, -3, 0, 3, 6, 10, 15, 22, 32, 45, 65, 90};

    // Called 50 times for each second of the race.
    Action drive(const Sensors& sensors);

private:
    Action race(const Sensors& sensors);
    Action rejoin(const Sensors& sensors);
    int chooseGear(const Sensors& sensors);

    std::array<double, 19> ranges{};
    int ticksSinceShift = 0;
    int stuckTicks = 0;
    int reverseTicks = 0;
};
