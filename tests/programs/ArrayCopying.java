// also: stress
import java.util.Arrays;

/** System.arraycopy: overlapping ranges, partial copies, and every message. */
public class ArrayCopying {
    static void copy(Object source, int from, Object target, int to, int length) {
        Outcome.show("copy", () -> {
            System.arraycopy(source, from, target, to, length);
            return target;
        });
    }

    public static void main(String[] args) {
        long[] longs = {1, 2, 3, 4, 5};
        copy(longs, 0, longs, 1, 4);
        copy(longs, 2, longs, 0, 3);
        copy(new char[] {'a', 'b'}, 2, new char[0], 0, 0);
        copy(new String[] {"a", "b"}, 0, new Object[3], 1, 2);
        copy(new int[][] {{1}, {2}}, 0, new Cloneable[2], 0, 2);

        Object[] kinds = {null, "text", new int[2], new long[2], new String[2], new int[2][]};
        for (Object source : kinds) {
            for (Object target : kinds) copy(source, 0, target, 0, 1);
        }
        int[] edges = {-1, 0, 3, Integer.MAX_VALUE};
        for (int from : edges) {
            for (int to : edges) {
                for (int length : edges) copy(new byte[4], from, new byte[2], to, length);
            }
        }
        copy(new Object[1], 1, new Object[1], 0, 1);

        String[] partial = new String[4];
        copy(new Object[] {"a", null, 3, "d"}, 0, partial, 0, 4);
        System.out.println(Arrays.toString(partial));
        copy(new Integer[] {null, 1}, 0, partial, 0, 2);
        System.out.println(Arrays.toString(partial));
    }
}
