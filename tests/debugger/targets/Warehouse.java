package targets;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Holds as many megabytes as its argument says, and a direct buffer, and then changes little. */
public final class Warehouse {
    private Warehouse() {}

    public static void main(String[] arguments) {
        byte[][] shelves = new byte[Integer.parseInt(arguments[0])][1 << 20];
        for (int index = 0; index < shelves.length; index++) {
            Arrays.fill(shelves[index], (byte) (index + 1));
        }
        ByteBuffer label = ByteBuffer.allocateDirect(4).putInt(0, 7);
        int visits = 0; // @filled
        visits += shelves.length; // @visit
        label.putInt(0, 8); // @relabel
        System.out.println(visits + " " + label.getInt(0)); // @end
    }
}
