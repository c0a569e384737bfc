// also: stress
// javac: -parameters
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What reflection reads from a class file: members, signatures, annotations and records. */
public class ReflectiveMembers {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Note {
        String text() default "none";

        long size() default 1L << 40;

        float[] weights() default {0.5f};

        double ratio() default 0.25;

        Class<?> type() default int[].class;

        Thread.State state() default Thread.State.NEW;
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    @interface Use {
        int value();
    }

    @Note(text = "gr\u00fc\u00df \u4e16\u754c")
    abstract static class Sample<T extends Comparable<T>> implements @Use(1) Runnable {
        @Note(size = 2) public static final String NAME = "sample";
        protected transient volatile Map<@Use(2) T, int[]> table;

        @Note
        public Sample(@Note(ratio = 3) final int count, String... rest) throws IOException {}

        private Sample() {}

        public abstract <E extends Exception> @Use(3) List<T> find(long key) throws E, IOException;

        static synchronized native void run(double[][] grid);
    }

    record Pair<T>(@Note @Use(4) T first, long second) implements Serializable {}

    static String describe(Note note) {
        if (note == null) return "no note";
        return List
                .of(note.text().chars().sum(), note.size(), note.weights()[0], note.ratio(),
                        note.type(), note.state())
                .toString();
    }

    static String describe(Executable executable) {
        return executable.toGenericString() + " " + executable.getModifiers() + " "
                + Arrays.toString(executable.getParameters()) + " "
                + executable.getAnnotatedReturnType() + " "
                + describe(executable.getAnnotation(Note.class)) + " "
                + Stream.of(executable.getParameters())
                          .map(p -> describe(p.getAnnotation(Note.class)))
                          .toList();
    }

    static Object roundTrip(Object value) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    @SuppressWarnings("serial")
    static class Unversioned implements Serializable {
        static final Object SHARED = new Object();
        int count = 3;
    }

    public static void main(String[] args) throws Exception {
        System.out.println(describe(Sample.class.getAnnotation(Note.class)));
        System.out.println(Arrays.toString(Sample.class.getAnnotatedInterfaces()));
        for (Field field : Sample.class.getDeclaredFields()) {
            System.out.println(field.toGenericString() + " " + field.getAnnotatedType() + " "
                    + describe(field.getAnnotation(Note.class)));
        }
        Stream.<Executable[]>of(
                      Sample.class.getDeclaredMethods(), Sample.class.getDeclaredConstructors())
                .flatMap(Stream::of)
                .map(ReflectiveMembers::describe)
                .sorted()
                .forEach(System.out::println);
        System.out.println(
                Sample.class.getConstructors().length + " " + Sample.class.getFields().length);
        System.out.println(
                int[].class.getDeclaredFields().length + " " + int.class.getMethods().length);

        Pair<String> pair = new Pair<>("one", 2);
        for (RecordComponent component : Pair.class.getRecordComponents()) {
            Method accessor = component.getAccessor();
            System.out.println(component + " " + component.getAnnotatedType() + " "
                    + describe(component.getAnnotation(Note.class)) + " " + accessor.invoke(pair));
        }
        Field second = Pair.class.getDeclaredField("second");
        second.setAccessible(true);
        Outcome.attempt("a record's field", () -> second.setLong(pair, 3));
        System.out.println(roundTrip(List.of(pair, new Pair<>(1.5, 0))));
        System.out.println(((Unversioned) roundTrip(new Unversioned())).count);
        System.out.println(ObjectStreamClass.lookup(Unversioned.class).getSerialVersionUID());
    }
}
