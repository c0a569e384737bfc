/*
 * The heap's generations: new objects fill Eden, the few that a collection finds alive move to a
 * survivor space, and those that last move on to the old space. Run it with -Xmn4m -Xlog:gc.
 *
 * jdb> stop in Generations.report
 * jdb> cont
 * jdb> print kept.length
 * jdb> print kept[9].length
 * jdb> cont
 */
public class Generations {
    public static void main(String[] args) {
        byte[][] kept = new byte[10][];
        for (int i = 0; i < 200; i++) {
            byte[] block = new byte[64 * 1024];
            if (i % 20 == 0) {
                kept[i / 20] = block;
            }
        }
        System.gc();
        report(kept);
    }

    static void report(byte[][] kept) {
        System.out.println("kept " + kept.length + " of 200 blocks");
    }
}
