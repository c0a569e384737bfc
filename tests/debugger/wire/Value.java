package wire;

/** A tagged value: the bits of a primitive, or an object's id. */
public record Value(char tag, long bits) {
    public static final Value VOID = new Value('V', 0);

    /** A value sent without its tag, where the VM knows the type. */
    public record Untagged(Value value) {}

    public static Value of(int number) {
        return new Value('I', number);
    }

    public static Value of(boolean truth) {
        return new Value('Z', truth ? 1 : 0);
    }

    public static Value of(Id object) {
        return new Value('L', object.number());
    }

    public Id id() {
        return new Id(Id.Kind.OBJECT, bits);
    }

    public Untagged untagged() {
        return new Untagged(this);
    }

    static boolean isObject(char tag) {
        return "L[stglc".indexOf(tag) >= 0;
    }

    static int sizeOf(char tag) {
        return switch (tag) {
            case 'V' -> 0;
            case 'B', 'Z' -> Byte.BYTES;
            case 'C', 'S' -> Short.BYTES;
            case 'I', 'F' -> Integer.BYTES;
            default -> Long.BYTES;
        };
    }
}
