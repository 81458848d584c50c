import java.util.HashMap;
import java.util.Map;

/** One tick's readings, by their SCR names. */
final class Sensors {
    private final Map<String, double[]> readings = new HashMap<>();

    /** A message looks like "(angle 0.01)(track 5.3 5.5 ...)". */
    Sensors(String message) {
        for (String group : message.split("\\)")) {
            String[] words = group.substring(1).split(" ");
            double[] values = new double[words.length - 1];
            for (int i = 0; i < values.length; i++) {
                values[i] = Double.parseDouble(words[i + 1]);
            }
            readings.put(words[0], values);
        }
    }

    double[] list(String name) {
        if (!readings.containsKey(name)) {
            throw new IllegalArgumentException("No sensor " + name + " in " + readings.keySet());
        }
        return readings.get(name);
    }

    double number(String name) {
        return list(name)[0];
    }
}
