package driver;

import java.util.List;
import java.util.stream.IntStream;

/** One figure, measured once in each round. */
record Series(List<Double> values) {
    double median() {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
    }

    /** The median of the rounds' own ratios, so that a slow spell of the machine cancels out. */
    double over(Series divisor) {
        return new Series(IntStream.range(0, values.size())
                .mapToObj(round -> values.get(round) / divisor.values.get(round))
                .toList()).median();
    }
}
