/** Ordinary student code, on which explanations that go by the class file alone are wrong. */
public class Student {
    static class Settings {
        static int size = 5;

        static int size() {
            return size;
        }
    }

    static class Broken {
        static int value = Integer.parseInt("x");
    }

    public static void main(String[] args) throws InterruptedException {
        switch (args.length == 0 ? "" : args[0]) {
            case "uncaught" -> parse("x");
            case "exit" -> System.exit(0);
            case "broken" -> System.out.println(Broken.value);
            case "thread" -> {
                Thread main = Thread.currentThread();
                Thread worker = new Thread(() -> workOnceJoined(main), "worker");
                worker.start();
                worker.join();
            }
            case "aging" -> age(new int[] {1}, 12);
            default -> {
                forEach(new int[] {7});
                branch(false);
                twoCatches("x");
                lastStores();
                wide();
                Settings.size();
                crowded(1, 2, 3, 4, 5, 6);
            }
        }
    }

    static void forEach(int[] data) {
        {
            int age = 41;
            int year = 1999;
            int day = 3;
            System.out.println(age + year + day);
        }
        for (int element : data) {
            System.out.println(element);
        }
    }

    static void branch(boolean flag) {
        if (flag) {
            int yes = 1;
            System.out.println(yes);
        } else {
            String no = "n";
            System.out.println(no);
        }
        int after = 9;
        System.out.println(after);
    }

    static int twoCatches(String text) {
        try {
            return Integer.parseInt(text);
        } catch (NullPointerException npe) {
            return -1;
        } catch (NumberFormatException nfe) {
            return -2;
        }
    }

    static void lastStores() {
        {
            int counter = 1;
            counter++;
        }
        System.out.println("A line of source that is much too long for the window of a telephone.");
    }

    static long wide() {
        long[] longs = {1};
        longs[0]++;
        int[][] grid = new int[2][3];
        return longs[0] + grid.length;
    }

    static long crowded(long first, long second, int third, int fourth, int fifth, int sixth) {
        return first + (second + (third + (fourth + (fifth + sixth))));
    }

    static int parse(String text) {
        return Integer.parseInt(text);
    }

    static void workOnceJoined(Thread joiner) {
        while (joiner.getState() != Thread.State.WAITING) {
            Thread.yield();
        }
        work();
    }

    static void work() {
        System.out.println("worked");
    }

    /** Collects while the first frames lie far under the top one. */
    static void age(int[] kept, int depth) {
        if (depth > 0) {
            age(new int[] {depth}, depth - 1);
        } else {
            System.gc();
        }
    }
}
