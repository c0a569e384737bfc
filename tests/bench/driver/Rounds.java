package driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Runs several commands in turn, round after round, and keeps what each cost. */
final class Rounds<Key> {
    private final Map<Key, List<Sample>> samples = new LinkedHashMap<>();

    Rounds(int count, List<Key> keys, Function<Key, List<String>> command)
            throws IOException, InterruptedException {
        for (int round = 0; round < count; round++) {
            for (Key key : keys) {
                samples.computeIfAbsent(key, unused -> new ArrayList<>())
                        .add(run(command.apply(key)));
            }
        }
    }

    Series time(Key key) {
        return series(key, Sample::milliseconds);
    }

    Series memory(Key key) {
        return series(key, Sample::megabytes);
    }

    Series reportedTime(Key key, String name) {
        return series(key, sample -> sample.reportedTimes().get(name));
    }

    Set<String> reportedNames() {
        return samples.values().iterator().next().get(0).reportedTimes().keySet();
    }

    /** A fast wrong answer must not count. */
    Rounds<Key> requireSame(Function<Sample, List<String>> result) {
        Map<List<String>, Key> results = new HashMap<>();
        samples.forEach(
                (key, runs) -> runs.forEach(sample -> results.put(result.apply(sample), key)));
        if (results.size() > 1) throw new IllegalStateException("The results differ: " + results);
        return this;
    }

    private Series series(Key key, ToDoubleFunction<Sample> figure) {
        return new Series(samples.get(key).stream().mapToDouble(figure).boxed().toList());
    }

    private static Sample run(List<String> command) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(Places.scratch(), "run");
        Path memory = folder.resolve("peak-memory");
        List<String> measured =
                new ArrayList<>(List.of("time", "--format=%M", "--output=" + memory));
        measured.addAll(command);
        Finished finished = Finished.runIn(folder, measured, 0);
        double megabytes = Long.parseLong(Files.readString(memory).trim()) / 1024.0;
        return new Sample(finished.milliseconds(), megabytes, finished.lines());
    }
}
