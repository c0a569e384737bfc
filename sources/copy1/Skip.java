package copy1;

/** Why a test could not run here, such as a JDK or a client that is not installed. */
final class Skip extends RuntimeException {
    private static final long serialVersionUID = 1;

    Skip(String reason) {
        super(reason);
    }
}
