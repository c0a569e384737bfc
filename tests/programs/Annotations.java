// also: stress
import java.lang.annotation.Annotation;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;

/** Annotations in every place, with every kind of element. */
public class Annotations {
    @Retention(RetentionPolicy.RUNTIME)
    @Inherited
    @interface Everything {
        byte tiny() default -1;
        char letter() default '字';
        long big() default Long.MIN_VALUE;
        float single() default Float.NaN;
        double[] doubles() default {-0.0, 1e300};
        String text() default "é\0\uD83D\uDE00";
        Class<?>[] types() default {void.class, int[][].class, Map.Entry.class};
        Thread.State state() default Thread.State.NEW;
        Tag nested() default @Tag("inner");
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Repeatable(Tags.class)
    @interface Tag {
        String value();
    }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Tags {
        Tag[] value();
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE_USE, ElementType.TYPE_PARAMETER})
    @interface Use {
        int value();
    }

    @interface Invisible {}

    @Everything(tiny = 7, types = {})
    @Invisible
    static class Base {}

    @Tag("one")
    @Tag("two")
    abstract static class Derived<@Use(1) T extends @Use(2) Number>
            extends @Use(3) Base implements @Use(4) Comparable<@Use(5) T> {
        @Tag("field") Map<@Use(6) String, @Use(7) int @Use(8)[]> field;

        @Tag("constructor")
        Derived(@Tag("first") int first, long plain) {}

        @Tag("method")
        abstract @Use(9) List<T> method(@Use(10) Derived<T> this, int plain, @Tag("last") T last)
                throws @Use(11) Exception;
    }

    class Inner {
        Inner(@Tag("after the outer instance") String text) {}
    }

    private static void elements() throws ReflectiveOperationException {
        Everything inherited = Derived.class.getAnnotation(Everything.class);
        for (String name : "tiny letter big single doubles text types state nested".split(" ")) {
            Method element = Everything.class.getMethod(name);
            Outcome.show(name,
                    () -> new Object[] {element.invoke(inherited), element.getDefaultValue()});
        }
        Outcome.show("equal", () -> inherited.equals(Base.class.getAnnotations()[0]));
        Outcome.show("hash", () -> inherited.nested().hashCode());
        Outcome.show("invisible", () -> Base.class.getAnnotations().length);
    }

    private static void places() throws ReflectiveOperationException {
        Class<?> type = Derived.class;
        Method method = type.getDeclaredMethod("method", int.class, Number.class);
        Outcome.show("repeated", () -> type.getAnnotationsByType(Tag.class));
        Outcome.show("declared", type::getDeclaredAnnotations);
        Outcome.show("variable", type.getTypeParameters()[0]::getAnnotations);
        Outcome.show("bound", type.getTypeParameters()[0]::getAnnotatedBounds);
        Outcome.show("superclass", type::getAnnotatedSuperclass);
        Outcome.show("interfaces", type::getAnnotatedInterfaces);
        Outcome.show("field", type.getDeclaredField("field")::getAnnotations);
        Outcome.show("field's type", type.getDeclaredField("field")::getAnnotatedType);
        Outcome.show("constructor", type.getDeclaredConstructors()[0]::getParameterAnnotations);
        Outcome.show("inner", Inner.class.getDeclaredConstructors()[0]::getParameterAnnotations);
        Outcome.show("method", method::getAnnotations);
        Outcome.show("parameters", method::getParameterAnnotations);
        Outcome.show("result", method::getAnnotatedReturnType);
        Outcome.show("receiver", method::getAnnotatedReceiverType);
        Outcome.show("thrown", method::getAnnotatedExceptionTypes);
    }

    public static void main(String[] arguments) throws ReflectiveOperationException {
        elements();
        places();
        for (Class<?> type : List.of(int.class, Base[].class, Runnable.class, Annotation.class)) {
            Outcome.show(type.getName(), type::getAnnotations);
        }
        Outcome.show("module", Object.class.getModule()::getAnnotations);
        Outcome.show("package", Object.class.getPackage()::getAnnotations);
    }
}
