package targets;

import java.io.FileInputStream;
import java.io.IOException;

/** Has the JDK's native code write a field: the descriptor of a file that is opened and closed. */
public final class Opener {
    private Opener() {}

    public static void main(String[] arguments) throws IOException {
        FileInputStream file = new FileInputStream("/dev/null"); // @start
        int first = file.read();
        file.close();
        System.out.println(first); // @end
    }
}
