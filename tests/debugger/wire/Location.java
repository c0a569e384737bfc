package wire;

/** A bytecode of a method. The tag says whether its type is a class or an interface. */
public record Location(byte tag, Id type, Id method, long index) {
    static final byte CLASS_TAG = 1;

    public Location(Id type, Id method, long index) {
        this(CLASS_TAG, type, method, index);
    }
}
