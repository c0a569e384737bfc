package agent;

/** What the agent's patches call. The boot loader must find it, through Boot-Class-Path. */
public final class CaptureStorage {
    private static final StringBuffer SEEN = new StringBuffer();

    private CaptureStorage() {}

    public static void capture(String className) {
        if (!hasSeen(className)) {
            SEEN.append(className);
        }
    }

    public static boolean hasSeen(String className) {
        return SEEN.indexOf(className) >= 0;
    }
}
