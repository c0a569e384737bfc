// options: -Xmx64m
/** The finaliser keeps up with a thread that makes nothing but finalisable garbage. */
@SuppressWarnings("deprecation")
public class ManyFinalizers {
    static volatile boolean hasFinalized;

    final byte[] load = new byte[1000];

    @Override
    protected void finalize() {
        hasFinalized = true;
    }

    public static void main(String[] arguments) {
        for (int count = 0; count < 300_000; count++) new ManyFinalizers();
        System.out.println(hasFinalized);
    }
}
