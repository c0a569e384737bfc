import java.util.Arrays;
import java.util.List;

/** What native code takes for granted on HotSpot: see native/jnihabits.c. */
public class JniHabits {
    static native void fail(int number);
    static native int lastError();
    static native void accumulate(int[] from, int[] to, int mode);
    static native boolean isTruthful(int[] array);
    static native Object member(Class<?> owner, String name, boolean isMethod, boolean isStatic);

    interface Constants {
        int both = 1;
        int shared = 2;

        static void ofInterface() {}

        default void inherited() {}
    }

    static class Base {
        int instanceAbove;
        static int staticAbove;
        int shared;
        private int secret;

        private void privateAbove() {}

        private static void staticMethodAbove() {}
    }

    static class Derived extends Base implements Constants {
        static int instanceAbove;
        int staticAbove;
        int both;

        static void privateAbove() {}

        void staticMethodAbove() {}
    }

    static class Leaf extends Derived {}

    /** The first round binds the methods, which may change errno. */
    static void errorNumbers() {
        int kept = 0;
        for (int round = 0; round <= 200; round++) {
            fail(round + 1000);
            if (lastError() == round + 1000 && round > 0) kept++;
        }
        System.out.println("errno was kept " + kept + " times");
    }

    static void criticalArrays() {
        for (int length : new int[] {5, 20_000}) {
            for (int round = 0; round < 6; round++) {
                int[] array = new int[length];
                Arrays.fill(array, 1);
                for (int i = 0; i <= round; i++) accumulate(array, array, round % 3);
                System.out.print(Arrays.hashCode(array) + " ");
            }
            System.out.println(isTruthful(new int[length]));
        }
    }

    static void lookUp(String name, boolean isMethod) {
        for (Class<?> owner : List.of(Derived.class, Leaf.class, Constants.class)) {
            for (boolean isStatic : new boolean[] {false, true}) {
                try {
                    System.out.println(member(owner, name, isMethod, isStatic));
                } catch (IncompatibleClassChangeError absent) {
                    System.out.println("no " + name + ": " + absent.getClass());
                }
            }
        }
    }

    public static void main(String[] arguments) {
        System.loadLibrary("jnihabits");
        errorNumbers();
        criticalArrays();
        for (String field : List.of("instanceAbove", "staticAbove", "both", "shared", "secret")) {
            lookUp(field, false);
        }
        for (String method :
                List.of("privateAbove", "staticMethodAbove", "ofInterface", "inherited")) {
            lookUp(method, true);
        }
    }
}
