import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Times named workloads, each of which gives a checksum. */
final class Workloads {
    /** Each workload is repeated for so long, and its time is then the median of the last third. */
    private static final long WARMING_MILLISECONDS = Long.getLong("warm", 0);

    private final Map<String, Callable<? extends Number>> all = new LinkedHashMap<>();

    void put(String name, Callable<? extends Number> workload) {
        all.put(name, workload);
    }

    /** Prints "name checksum milliseconds" for each one named, or for all if none is. */
    void run(String... names) throws Exception {
        for (String name : names.length > 0 ? List.of(names) : all.keySet()) {
            List<Double> times = new ArrayList<>();
            Number checksum = timed(name, times);
            for (double total = times.get(0); total < WARMING_MILLISECONDS;) {
                timed(name, times);
                total += times.get(times.size() - 1);
            }
            List<Double> last = times.subList(times.size() * 2 / 3, times.size());
            last.sort(null);
            System.out.println(name + " " + checksum + " " + last.get(last.size() / 2));
        }
    }

    private Number timed(String name, List<Double> times) throws Exception {
        long start = System.nanoTime();
        Number checksum = all.get(name).call();
        times.add((System.nanoTime() - start) / 1e6);
        return checksum;
    }
}
