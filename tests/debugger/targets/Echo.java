package targets;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/** Answers each line of its input, which shows a test that it still runs. "quit" ends it. */
public final class Echo {
    static int answered;

    private Echo() {}

    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        System.out.println("ready");
        for (String line = input.readLine(); !line.equals("quit"); line = input.readLine()) {
            answer(line);
        }
    }

    static void answer(String line) {
        answered++; // @answer
        System.out.println("echo " + line);
    }
}
