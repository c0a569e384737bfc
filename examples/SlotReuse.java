/*
 * Slots are reused: a variable holds its slot only while it is in scope. `this`, two parameters,
 * four ints and a long would fill 9 slots, yet the frame of `blocks` has 6.
 *
 * jdb> stop in SlotReuse.blocks
 * jdb> cont
 * jdb> next
 * jdb> next
 * jdb> locals
 * jdb> next
 * jdb> next
 * jdb> locals
 * jdb> next
 * jdb> next
 * jdb> next
 * jdb> locals
 * jdb> cont
 */
public class SlotReuse {
    public static void main(String[] args) {
        new SlotReuse().blocks(1, 2);
    }

    void blocks(int first, int second) { // slots 1 and 2
        {
            int sum = first + second; // slot 3
            int product = first * second; // slot 4
            System.out.println(sum + product);
        }
        {
            int difference = first - second; // slot 3 again
            System.out.println(difference);
        }
        int small = 7; // slot 3 once more
        long large = 1L << 40; // slots 4 and 5
        System.out.println(small + large);
    }
}
