package driver;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one process cost, and what it printed. */
record Sample(double milliseconds, double megabytes, List<String> lines) {
    /** The last word of each line, by the first: workloads print "name ... milliseconds". */
    Map<String, Double> reportedTimes() {
        Map<String, Double> times = new LinkedHashMap<>();
        for (String line : lines) {
            String[] words = line.split(" ");
            times.put(words[0], Double.valueOf(words[words.length - 1]));
        }
        return times;
    }

    List<String> linesWithoutTimes() {
        return lines.stream().map(line -> line.substring(0, line.lastIndexOf(' '))).toList();
    }
}
