package copy1;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a process printed, a char for each byte so that comparing is exact, and how it ended. */
record Outcome(String output, String errors, int status) {
    static final int TIMED_OUT = -1;

    private static final Pattern TICKS = Pattern.compile("ticks:.*\n");
    private static final int SHOWN_LINES = 8;
    private static final int SHOWN_COLUMNS = 200;

    /** The line that -XX:+PrintTicks added, or an empty string. */
    String ticks() {
        Matcher line = TICKS.matcher(errors);
        return line.find() ? line.group().strip() : "";
    }

    Outcome withoutTicks() {
        return new Outcome(output, TICKS.matcher(errors).replaceFirst(""), status);
    }

    Optional<String> differenceFrom(Outcome expected) {
        if (equals(expected)) return Optional.empty();
        String report = difference("stdout", expected.output, output)
                + difference("stderr", expected.errors, errors);
        if (status == TIMED_OUT) {
            report += "  it did not end in time\n";
        } else if (status != expected.status) {
            report += "  exit status " + status + " instead of " + expected.status + "\n";
        }
        return Optional.of(readable(report));
    }

    private static String difference(String stream, String expected, String actual) {
        String[] expectedLines = expected.split("\n", -1);
        String[] actualLines = actual.split("\n", -1);
        int first = Arrays.mismatch(expectedLines, actualLines);
        if (first < 0) return "";
        return "  " + stream + " from line " + (first + 1) + ", expected (-) and actual (+):\n"
                + excerpt("-", List.of(expectedLines), first, List.of(actualLines))
                + excerpt("+", List.of(actualLines), first, List.of(expectedLines));
    }

    /** The line at `first`, and after it a few of those that the other side does not have. */
    private static String excerpt(String mark, List<String> lines, int first, List<String> other) {
        StringBuilder text = new StringBuilder();
        int shown = 0;
        for (int i = first; i < lines.size() && shown < SHOWN_LINES; i++) {
            String line = lines.get(i);
            if (i > first && other.contains(line)) continue;
            text.append("  " + mark + " ").append(line, 0, Math.min(line.length(), SHOWN_COLUMNS));
            text.append('\n');
            shown++;
        }
        return text.toString();
    }

    static String readable(String bytes) {
        return new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
    }

    @Override
    public String toString() {
        return readable(output) + "-- stderr:\n" + readable(errors) + "-- exit status " + status;
    }
}
