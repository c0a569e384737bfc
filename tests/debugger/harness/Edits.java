package harness;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import targets.Pantry;

/** Everyday edits of {@link Pantry}, made one on top of the other, and what it then reports. */
public final class Edits {
    public static final String FIRST_BODY = "return \"first\";";

    /** The body is that of report(). The changes are old text, new text, old, new... */
    public record Edit(String name, String body, String report, String... changes) {}

    private static final String MEMBERS = "// members";

    public static final List<Edit> ALL = List.of(
            new Edit("an instance field", "kept = kept + \"!\"; return weight + \" \" + added++ + kept;",
                    "5 0null!", MEMBERS, "long added = 9; String kept;" + MEMBERS),
            new Edit("a constant", "return LIMIT + kept + added + Shelf.class.getDeclaredFields().length;",
                    "12null!17", MEMBERS, "static final int LIMIT = 12;" + MEMBERS),
            new Edit("a logger", "return LOG.getName();", "shelf", MEMBERS,
                    "static final java.util.logging.Logger LOG = "
                            + "java.util.logging.Logger.getLogger(\"shelf\");" + MEMBERS),
            new Edit("the first assert", "assert weight < 0; return \"not enabled\";", "not enabled"),
            new Edit("the first switch on an enum",
                    "switch (SIZE) { case LARGE: return \"large\"; default: return \"other\"; }", "large"),
            new Edit("an enum constant",
                    "switch (Size.values()[1]) { case MEDIUM: return java.util.Arrays.toString("
                            + "Size.values()) + (SIZE == Size.valueOf(\"LARGE\")); default: return \"\"; }",
                    "[SMALL, MEDIUM, LARGE]true", "SMALL, LARGE", "SMALL, MEDIUM, LARGE"),
            new Edit("an anonymous class",
                    "return new Object() { public String toString() { return note; } }.toString();", "old"),
            new Edit("a local record", "record Pair(int a) {} return new Pair(weight).toString();",
                    "Pair[a=5]"),
            new Edit("a record component", "return JAR + \" \" + new Jar(\"tea\", 3).grams();",
                    "Jar[label=jam, grams=0] 3", "Jar(String label)", "Jar(String label, int grams)",
                    "new Jar(\"jam\")", "new Jar(\"jam\", 1)"),
            new Edit("implements", "Object self = this; ((Runnable) self).run(); return note;", "ran",
                    "class Shelf {", "class Shelf implements Runnable {", MEMBERS,
                    "public void run() { note = \"ran\"; }" + MEMBERS),
            new Edit("public and synchronized",
                    "return Thread.holdsLock(this) + \" \" + getClass().getModifiers();", "true 9",
                    "String report()", "public synchronized String report()", "static class Shelf",
                    "public static class Shelf"),
            new Edit("a retyped field", "return weight + note;", "0.0ran", "int weight", "double weight"),
            new Edit("a removed field",
                    "return \"\" + java.util.Arrays.stream(Shelf.class.getDeclaredFields())"
                            + ".anyMatch(field -> field.getName().equals(\"kept\"));",
                    "false", "String kept;", ""));

    private String source;
    private String body = FIRST_BODY;
    private int reports;

    public Edits() throws IOException {
        source = Files.readString(Sources.file(Pantry.class));
    }

    public String source() {
        return source;
    }

    public void make(Edit edit) {
        source = source.replace(body, edit.body);
        body = edit.body;
        for (int index = 0; index < edit.changes.length; index += 2) {
            source = source.replace(edit.changes[index], edit.changes[index + 1]);
        }
    }

    /** The counts show that the old object is still in use, and no initialiser has run again. */
    public void expectReport(Debuggee pantry, String name, String report) throws Exception {
        pantry.process().sendLine("");
        pantry.run().expect(name, "report " + reports++ + "/1: " + report,
                pantry.process().await(Pattern.compile("(report .*)\n")).group(1));
    }
}
