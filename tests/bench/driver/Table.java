package driver;

import java.util.Locale;

/** Prints a Markdown table, row by row as the figures come in. */
final class Table {
    Table(String... headings) {
        System.out.println();
        row((Object[]) headings);
        System.out.println("|---".repeat(headings.length) + "|");
    }

    /** A series is shown as its median, and a double as a ratio. */
    void row(Object... cells) {
        for (Object cell : cells) System.out.print("| " + text(cell) + " ");
        System.out.println("|");
    }

    private static String text(Object cell) {
        if (cell instanceof Series series)
            return String.format(Locale.ROOT, "%,.0f", series.median());
        if (cell instanceof Double ratio) return String.format(Locale.ROOT, "%.2f", ratio);
        return cell.toString();
    }
}
