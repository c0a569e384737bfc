// run: -Xmx16m --
// run: -Xms24m -Xmx24m -Xmn4m --
/** A full heap gives an OutOfMemoryError that can be caught, time and again. */
public class FullHeap {
    record Link(Link next, Object load) {}

    static Link chain;

    static void fill(int loadSize) {
        try {
            while (true) chain = new Link(chain, new byte[loadSize]);
        } catch (OutOfMemoryError error) {
            chain = null;
            System.out.println(loadSize + ": " + error.getMessage());
        }
    }

    /** The VM has one error for when no other fits, and must cope with what is done to it. */
    static void refillTraces() {
        int caught = 0;
        while (caught < 10) {
            try {
                while (true) chain = new Link(chain, null);
            } catch (OutOfMemoryError error) {
                error.fillInStackTrace();
                caught++;
            }
        }
        chain = null;
        System.out.println(caught + " traces filled in anew");
    }

    static void allocate(int length) {
        try {
            System.out.println(new long[length].length);
        } catch (OutOfMemoryError | NegativeArraySizeException failure) {
            System.out.println(failure);
        }
    }

    public static void main(String[] arguments) {
        for (int loadSize : new int[] {100, 50_000, 3_000_000, 100}) fill(loadSize);
        refillTraces();
        for (int length : new int[] {-3, 1_000_000, 100_000_000}) allocate(length);
        for (int below = 0; below < 3; below++) allocate(Integer.MAX_VALUE - below);
        Runtime runtime = Runtime.getRuntime();
        System.out.println(runtime.freeMemory() < runtime.totalMemory()
                && runtime.totalMemory() <= runtime.maxMemory());
    }
}
