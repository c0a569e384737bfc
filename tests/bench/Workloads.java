import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Times named workloads, each of which gives a checksum. */
final class Workloads {
    private final Map<String, Callable<? extends Number>> all = new LinkedHashMap<>();

    void put(String name, Callable<? extends Number> workload) {
        all.put(name, workload);
    }

    /** Prints "name checksum milliseconds" for each one named, or for all if none is. */
    void run(String... names) throws Exception {
        for (String name : names.length > 0 ? List.of(names) : all.keySet()) {
            long start = System.nanoTime();
            Number checksum = all.get(name).call();
            System.out.println(name + " " + checksum + " " + (System.nanoTime() - start) / 1e6);
        }
    }
}
