package harness;

/** Thrown by a scenario that cannot run, because a client that it needs is not installed. */
public final class Skipped extends Exception {
    private static final long serialVersionUID = 1;

    public Skipped(String reason) {
        super(reason);
    }
}
