package targets;

/** What {@link Specimen} inherits and overrides. */
abstract class Ancestor {
    static String family = "ancestors";

    protected int inherited = 9;

    String describe() {
        return "ancestor";
    }
}
