// also: stress
// classpath: /usr/share/java/asm.jar

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** What java.lang.Class says of every kind of class, hidden ones included. */
public class ClassQueries {
    protected static class Member<T extends Comparable<T>> implements Cloneable { }
    private interface Secret extends Runnable, Comparable<String> { }
    sealed interface Shape permits Circle, Corner { }
    record Circle(int radius) implements Shape { }
    enum Corner implements Shape { SHARP { } }
    @interface Marker { }

    static final Object IN_INITIALIZER = new Object() { };
    final Object inConstructor;

    ClassQueries() {
        class Local { }
        inConstructor = new Local();
    }

    private static String secret() {
        return "a private method";
    }

    private static List<String> sorted(Class<?>[] classes) {
        return classes == null ? null : Stream.of(classes).map(Class::getName).sorted().toList();
    }

    private static void describe(Class<?> type) {
        System.out.println(Assembled.outcome(type::toGenericString));
        List<Callable<?>> questions = List.of(type::getSimpleName, type::getCanonicalName,
                type::descriptorString, type::getPackageName, () -> type.getModule().getName(),
                () -> Modifier.toString(type.getModifiers()) + " " + type.getModifiers(),
                type::getSuperclass, () -> Arrays.toString(type.getGenericInterfaces()),
                type::getComponentType, type::getDeclaringClass, type::getEnclosingClass,
                type::getEnclosingMethod, type::getEnclosingConstructor,
                () -> sorted(type.getDeclaredClasses()), type::getNestHost,
                () -> type.getNestMembers().length, () -> sorted(type.getPermittedSubclasses()),
                type::getSigners, () -> type.getProtectionDomain().getCodeSource() != null,
                type::isRecord, type::isHidden, type::isAnonymousClass, type::isMemberClass,
                type::isPrimitive, type::isInterface);
        System.out.println("  " + questions.stream().map(Assembled::outcome).toList());
    }

    private static void assignability(List<Class<?>> types) {
        for (Class<?> target : types) {
            System.out.println(target.getName() + " <- "
                    + types.stream().filter(target::isAssignableFrom).map(Class::getName).toList());
        }
    }

    private static void hiddenClasses() throws IOException, ReflectiveOperationException {
        byte[] file = Assembler.assemble("""
                public class Spy implements java/util/concurrent/Callable, field static self LSpy;
                method public call ()Ljava/lang/Object;
                invokestatic Spy.ask ()Ljava/lang/String;, areturn
                method static ask ()Ljava/lang/String;
                invokestatic ClassQueries.secret ()Ljava/lang/String;, areturn""").get("Spy");
        Lookup lookup = MethodHandles.lookup();
        for (ClassOption option : ClassOption.values()) {
            Class<?> spy = lookup.defineHiddenClass(file, true, option).lookupClass();
            describe(spy);
            describe(spy.arrayType());
            Assembled.report("call", (Callable<?>) spy.getConstructor().newInstance());
            Assembled.report("by name", () -> Class.forName(spy.getName()));
            Assembled.report("in a descriptor", spy::getDeclaredFields);
        }
        try (InputStream in = ClassQueries.class.getResourceAsStream("ClassQueries$Marker.class")) {
            byte[] marker = in.readAllBytes();
            describe(lookup.defineHiddenClass(marker, false).lookupClass());
            Class<?> twin = new Assembled("").define(null, marker);
            Assembled.report("in another loader", twin::getDeclaringClass);
        }
        Assembled.report("not hidden", () -> lookup.defineClass(file));
    }

    public static void main(String[] arguments) throws Exception {
        Object inMethod = new Object() { };
        List.of(int.class, void.class, int[][].class, Object.class, Map.Entry[].class,
                    Secret[].class, ClassQueries.class, Member.class, Secret.class, Shape.class,
                    Circle.class, Corner.class, Corner.SHARP.getClass(), Marker.class,
                    IN_INITIALIZER.getClass(), inMethod.getClass(),
                    new ClassQueries().inConstructor.getClass())
                .forEach(ClassQueries::describe);
        assignability(List.of(int.class, long.class, Object.class, Cloneable.class,
                Comparable.class, java.io.Serializable.class, Secret.class, String.class,
                int[].class, long[].class, int[][].class, Object[].class, Cloneable[].class,
                Comparable[].class, Secret[].class, String[][].class));
        hiddenClasses();
        System.out.println(String.class.getPackage() + " " + String.class.getPackage().isSealed());
        System.out.println(
                Stream.of(Package.getPackages()).anyMatch(p -> p.getName().equals("java.util")));
    }
}
