/** What the driver does in one tick. */
final class Action {
    double accel; // 0 to 1
    double brake; // 0 to 1
    double steer; // -1 to 1, and +1 is full left
    int gear = 1; // -1 is reverse, 0 neutral, then 1 to 6

    /** Unlike String.format, joining writes a decimal point in every language, as SCR needs. */
    String toMessage() {
        return "(accel " + accel + ")(brake " + brake + ")(steer " + steer + ")(gear " + gear + ")";
    }
}
