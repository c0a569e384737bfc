package copy1;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** A way to run a test. */
enum Mode {
    /** Only shows what HotSpot prints, for writing a test. */
    HOTSPOT,
    FAST,
    EXACT,
    /** With a collection at every allocation. */
    STRESS,
    /** With each method compiled as soon as it is warm, by a back end that verifies the IR. */
    COMPILED,
    /** Recorded in the fast form and replayed in the exact one, so the forms must tick alike. */
    REPLAY,
    /** Recorded by the interpreter, and replayed compiled, with code thrown away at random. */
    DISCARDING,
    /** Recorded by an earlier release and replayed by this one, for `make replay-releases`. */
    UPGRADE;

    static final Set<Mode> USUAL = EnumSet.of(FAST, EXACT, STRESS, COMPILED, REPLAY, DISCARDING);

    static Mode named(String name) {
        for (Mode mode : values()) {
            if (mode.toString().equals(name)) return mode;
        }
        throw new Failure("There is no mode " + name + ", only " + Arrays.toString(values()));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
