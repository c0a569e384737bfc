import java.util.BitSet;

/** Identity hashes fill a table's buckets evenly, at whatever interval their objects are made. */
public class IdentityHashes {
    private static final int BUCKETS = 1024;
    private static Object other;

    /** As many random hashes as buckets fill 63% of them. */
    private static boolean spreads(int interval) {
        BitSet filled = new BitSet();
        for (int i = 0; i < BUCKETS; i++) {
            for (int skipped = 1; skipped < interval; skipped++) other = new Object();
            filled.set(new Object().hashCode() % BUCKETS);
        }
        return filled.cardinality() > BUCKETS / 2;
    }

    public static void main(String[] arguments) {
        BitSet crowded = new BitSet();
        for (int interval = 1; interval <= 100; interval++) {
            crowded.set(interval, !spreads(interval));
        }
        System.out.println("crowded at " + crowded);
    }
}
