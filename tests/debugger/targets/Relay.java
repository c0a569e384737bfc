package targets;

import java.io.BufferedReader;
import java.io.InputStreamReader;

/** Runs a few long laps, while another thread echoes its input. */
public final class Relay {
    static int echoes;
    static long distance;

    private Relay() {}

    public static void main(String[] arguments) {
        Thread echo = new Thread(Relay::echo, "echo"); // @start
        echo.setDaemon(true);
        echo.start();
        for (int lap = 0; lap < 3; lap++) {
            run(); // @first
            distance++; // @second
        }
        System.out.println(echoes + " echoes"); // @end
    }

    static void run() {
        for (int stride = 0; stride < 5_000_000; stride++) {
            distance += stride;
        }
    }

    static void echo() {
        new BufferedReader(new InputStreamReader(System.in)).lines().forEach(line -> {
            echoes++;
            System.out.println("echo " + line);
        });
    }
}
