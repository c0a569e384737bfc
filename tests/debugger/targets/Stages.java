package targets;

import java.util.List;

/** Classes at each stage between loading and initialisation. */
public final class Stages {
    static List<Class<?>> classes;

    private Stages() {}

    interface Marked {
        Object MARK = new Object();
    }

    interface Defaulted {
        default int answer() {
            return 42;
        }
    }

    static class Base implements Marked {
        static long inherited = 5;
    }

    static final class Derived extends Base implements Defaulted {
        static final int CONSTANT = 7;
        static final String TEXT = "constant";
        static int computed = Integer.parseInt("8");
        final byte small;

        Derived() {
            small = -3;
        }
    }

    static final class OnlyLoaded {
        static final int CONSTANT = 9;

        private OnlyLoaded() {}
    }

    static final class OnlyLinked {
        static int counter = 10;

        private OnlyLinked() {}

        static int next() {
            return ++counter;
        }
    }

    static final class Failed {
        static int value = Integer.parseInt("none");
    }

    abstract static class Unfinished {}

    public static void main(String[] arguments) {
        Derived derived = new Derived(); // @start
        Derived.inherited += derived.small + (Derived.MARK == null ? 0 : 1);
        OnlyLinked.class.getDeclaredMethods();
        Unfinished.class.getDeclaredMethods();
        try {
            Failed.value++;
        } catch (ExceptionInInitializerError expected) {
            classes = List.of(Derived.class, Marked.class, Defaulted.class, OnlyLoaded.class,
                    OnlyLinked.class, Failed.class, OnlyLoaded[][].class, int[].class, int.class,
                    void.class);
        }
        int[] numbers = {1, 2};
        System.out.println(numbers.length + Derived.computed); // @end
    }
}
