// also: stress
// javac: --enable-preview --release ${release} -Xlint:-preview
// options: --enable-preview
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.List;

/** Records and sealed types: their generated methods, their reflection, and switches on them. */
public class RecordsAndSealing {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Unit {
        String value();
    }

    sealed interface Shape {}

    record Dot() implements Shape {}

    record Box<T>(@Unit("cm") double side, List<T> contents, char... marks) implements Shape {}

    record Mixed(boolean flag, byte tiny, long big, float single, String text) implements Shape {}

    static non-sealed class Blob implements Shape {}

    enum Corner implements Shape { SHARP {}, ROUND }

    private static String classify(Shape shape) {
        return switch (shape) {
            case null -> "nothing";
            case Box<?> box -> box.side() > 1 ? "large box" : "box";
            case Dot dot -> dot.toString();
            case Mixed mixed -> mixed + " " + mixed.hashCode();
            case Blob blob -> "blob";
            case Corner corner -> corner.name();
        };
    }

    private static void reflect() throws ReflectiveOperationException {
        for (RecordComponent component : Box.class.getRecordComponents()) {
            Outcome.show(component.toString(),
                    () -> new Object[] {component.getGenericType(), component.getAnnotations(),
                            component.getAccessor(), component.getDeclaringRecord()});
        }
        for (Class<?> type :
                List.of(Shape.class, Dot.class, Blob.class, Corner.class, Record.class)) {
            Outcome.show(type.toGenericString(),
                    () -> new Object[] {type.isRecord(), type.getRecordComponents(),
                            type.isSealed(), type.getPermittedSubclasses()});
        }
        Field side = Box.class.getDeclaredField("side");
        side.setAccessible(true);
        Outcome.attempt("set", () -> side.set(new Box<>(1, null), 2.0));
        Outcome.show("setter", () -> MethodHandles.publicLookup().unreflectSetter(side));
    }

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Mixed mixed = new Mixed(true, (byte) -1, 1L << 40, Float.NaN, null);
        Shape[] shapes = {null, new Box<>(2, List.of()), new Box<>(1, null), new Dot(), mixed,
                new Blob() {}, Corner.SHARP};
        for (Shape shape : shapes) System.out.println(classify(shape));
        System.out.println(mixed.equals(new Mixed(true, (byte) -1, 1L << 40, Float.NaN, null)));
        System.out.println(
                new Box<>(0.0, null, (char[]) null).equals(new Box<>(-0.0, null, (char[]) null)));
        reflect();
    }
}
