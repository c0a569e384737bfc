import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Small, valid class files with every kind of constant, attribute and instruction, to be damaged. */
final class SampleClasses {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Marked {
        int level() default 1;
    }

    sealed interface Shape permits Square {
        double RATIO = 1.5;

        default String name() {
            return "shape";
        }
    }

    record Square(@Marked long side, List<String> labels) implements Shape {
        @Override
        public String name() {
            return Shape.super.name() + side;
        }
    }

    enum Suit { CLUBS, HEARTS }

    static class Counting<T> extends AbstractList<T> implements Cloneable {
        static final String NAME = "名";
        @Marked(level = 2) volatile T[] items;

        Counting(boolean isBig) {
            this(isBig ? new StringBuilder(isBig ? "a" : "b") : "c");
        }

        private Counting(CharSequence text) {
            modCount = text.length();
        }

        @Override
        public synchronized T get(int index) throws IndexOutOfBoundsException {
            try {
                return items[index];
            } catch (NullPointerException | ArrayStoreException e) {
                throw new IllegalStateException(e);
            } finally {
                super.removeRange(0, modCount++);
            }
        }

        @Override
        public int size() {
            long total = 0;
            for (T item : items.clone()) {
                double share = item instanceof Number number ? number.doubleValue() : 0.5f;
                total += (long) share;
            }
            return (int) total;
        }

        native void outside(@Marked int... values);
    }

    static Supplier<Object> local(int captured) {
        return new Supplier<>() {
            @Override
            public Object get() {
                Runnable lambda = () -> System.out.println(captured);
                return lambda;
            }
        };
    }

    private SampleClasses() {}

    static List<byte[]> all() throws IOException {
        List<byte[]> files = new ArrayList<>();
        for (String name : List.of("Marked", "Shape", "Square", "Suit", "Counting", "1")) {
            try (InputStream in = ClassLoader.getSystemResourceAsStream("SampleClasses$" + name + ".class")) {
                files.add(in.readAllBytes());
            }
        }
        byte[] old = files.get(4).clone();
        old[7] = 49;
        files.add(old);
        for (int version : new int[] {45, 50, 61}) {
            files.addAll(Assembler.assemble(EveryOpcode.smallClasses(version)).values());
        }
        return files;
    }

    /** Writes them into a folder, as a fuzzer's seeds. */
    public static void main(String[] args) throws IOException {
        List<byte[]> files = all();
        for (int i = 0; i < files.size(); i++) {
            Files.write(Path.of(args[0], "sample-" + i), files.get(i));
        }
    }
}
