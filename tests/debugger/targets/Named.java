package targets;

/** An interface with a constant, and a method of each kind. */
public interface Named {
    Object MARK = "mark";

    static String prefix() {
        return "the ";
    }

    default String name() {
        return prefix() + "named";
    }

    int compareTo(Specimen other);
}
