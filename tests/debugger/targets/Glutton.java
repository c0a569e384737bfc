package targets;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Reads so much that a small history cannot hold it all. */
public final class Glutton {
    public static final int MEGABYTES = 96;

    private Glutton() {}

    public static void main(String[] arguments) throws IOException {
        byte[] mouthful = new byte[1 << 20]; // @start
        long sum = 0;
        try (InputStream noise = new FileInputStream("/dev/urandom")) {
            for (int count = 0; count < MEGABYTES; count++) {
                noise.readNBytes(mouthful, 0, mouthful.length); // @read
                sum += chew(mouthful);
            }
        }
        System.out.println("ate " + (sum != 0)); // @end
    }

    static long chew(byte[] mouthful) {
        long sum = 0;
        for (int index = 0; index < mouthful.length; index += 16) {
            sum += mouthful[index] & 1;
        }
        return sum;
    }
}
