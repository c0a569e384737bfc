// options: -Xmx24m -Xmn1m
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/** Objects keep their contents, identity hashes and locks through many collections. */
public class ObjectsOnTheMove {
    static final class Item {
        final int hash = System.identityHashCode(this);
        final int[] values;
        Item other;

        Item(int size) {
            values = new int[size + 1];
            values[size] = size;
        }

        long check() {
            if (hash != System.identityHashCode(this)) throw new AssertionError("hash changed");
            return values[values.length - 1] + (other == null ? 0 : other.values.length);
        }
    }

    public static void main(String[] arguments) {
        Random random = new Random(1);
        Item[] table = new Item[100_000];
        Map<Integer, Item> map = new HashMap<>();
        Object lock = new Object();
        long sum = 0;
        synchronized (lock) {
            for (int round = 1; round <= 200_000; round++) {
                Item item = new Item(random.nextInt(round % 5000 == 0 ? 300_000 : 20));
                Item older = map.put(random.nextInt(5000), item);
                if (older != null) older.other = new Item(round % 7);
                table[random.nextInt(table.length / 10) * 10] = older;
                if (round % 50_000 == 0) table = table.clone();
                if (round % 70_000 == 0) System.gc();
            }
            System.out.println(Thread.holdsLock(lock));
        }
        for (Item item : table) sum = sum * 31 + (item == null ? 0 : item.check());
        System.out.println(sum + " " + Thread.holdsLock(lock));
    }
}
