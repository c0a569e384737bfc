package wire;

/** An id as it goes over the wire. Both VMs make every kind 8 bytes long. */
public record Id(Kind kind, long number) {
    public static final Id NO_OBJECT = new Id(Kind.OBJECT, 0);
    public static final Id NO_TYPE = new Id(Kind.TYPE, 0);

    /** What an id stands for. */
    public enum Kind {
        OBJECT,
        TYPE,
        METHOD,
        FIELD,
        FRAME
    }
}
