package jdi;

import com.sun.jdi.ArrayReference;
import com.sun.jdi.ArrayType;
import com.sun.jdi.ClassType;
import com.sun.jdi.Field;
import com.sun.jdi.LocalVariable;
import com.sun.jdi.Method;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.StackFrame;
import com.sun.jdi.StringReference;
import com.sun.jdi.Value;
import com.sun.jdi.VirtualMachine;
import harness.Launch;
import harness.Run;
import harness.Scenario;
import java.util.Arrays;
import java.util.List;
import targets.Named;
import targets.Specimen;

/** Reading classes, and reading and writing variables. */
public final class Inspection {
    /** HotSpot lets an internal flag through among a field's modifiers. */
    private static final int HOTSPOT_GENERIC_BIT = 0x800;

    private Inspection() {}

    @Scenario
    public static void capabilities(Run run) throws Exception {
        Session session = Session.start(Launch.of(run, Specimen.class));
        List<String> beyondHotSpot = List.of("canAddMethod", "canUnrestrictedlyRedefineClasses");
        List<String> questions = Arrays.stream(VirtualMachine.class.getMethods())
                .map(java.lang.reflect.Method::getName)
                .filter(name -> name.startsWith("can") && !beyondHotSpot.contains(name))
                .sorted()
                .toList();
        for (String question : questions) {
            run.note(question, VirtualMachine.class.getMethod(question).invoke(session.vm()));
        }
        run.note("version", session.vm().version());
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void classes(Run run) throws Exception {
        Session session = Session.startAt(run, Specimen.class, "start");
        for (Class<?> target : List.of(Specimen.class, Named.class)) {
            noteType(run, session.type(target.getName()));
        }
        noteType(run, session.type("targets.Specimen$Pair"));
        noteType(run, session.type("targets.Specimen$Colour"));
        ClassType specimen = session.type(Specimen.class);
        run.note("superclass", specimen.superclass().name());
        run.note("interfaces", specimen.interfaces().stream().map(ReferenceType::name).toList());
        run.note("nested",
                specimen.nestedTypes().stream().map(ReferenceType::name).sorted().toList());
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void reading(Run run) throws Exception {
        Session session = Session.startAt(run, Specimen.class, "mix");
        session.noteStack();
        ObjectReference specimen = session.frame().thisObject();
        for (Field field : session.type(Specimen.class).fields()) {
            run.note(field.name(), Describe.value(specimen.getValue(field)));
        }
        for (String inherited : List.of("inherited", "family", "MARK")) {
            Field field = session.field(Specimen.class, inherited);
            run.note(inherited, Describe.value(specimen.getValue(field)));
        }
        run.expect("this in a static method", null, session.thread().frame(1).thisObject());
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void writingLocals(Run run) throws Exception {
        Session session = Session.startAt(run, Specimen.class, "mix");
        List<Value> values = newValues(session.vm());
        List<String> names = List.of("z", "b", "c", "s", "i", "j", "f", "d", "t");
        for (int index = 0; index < names.size(); index++) {
            session.setLocal(names.get(index), values.get(index));
        }
        StackFrame caller = session.thread().frame(1);
        caller.setValue(caller.visibleVariableByName("specimen"), null);
        session.noteStack();
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void writingFieldsAndArrays(Run run) throws Exception {
        Session session = Session.startAt(run, Specimen.class, "start");
        VirtualMachine vm = session.vm();
        ClassType type = session.type(Specimen.class);
        ObjectReference specimen = session.object("specimen");
        List<Field> fields = type.fields().stream().filter(field -> !field.isStatic()).toList();
        List<Value> values = newValues(vm);
        for (int index = 0; index < values.size(); index++) {
            specimen.setValue(fields.get(index), values.get(index));
        }
        specimen.setValue(type.fieldByName("inherited"), vm.mirrorOf(90));
        type.setValue(type.fieldByName("counter"), vm.mirrorOf(-5L));
        type.setValue(type.fieldByName("anything"), vm.mirrorOf("something"));
        ArrayReference texts = (ArrayReference) specimen.getValue(type.fieldByName("texts"));
        texts.setValue(1, vm.mirrorOf("second"));
        ArrayReference numbers = ((ArrayType) session.type("int[]")).newInstance(4);
        numbers.setValues(1, List.of(vm.mirrorOf(7), vm.mirrorOf(8)), 0, 2);
        specimen.setValue(type.fieldByName("numbers"), numbers);
        run.expect("new array", "[0, 7, 8, 0]", Describe.value(numbers));
        session.finish();
    }

    @Scenario
    public static void thisInStringConstructor(Run run) throws Exception {
        Session session = Session.startAt(run, Specimen.class, "string");
        Method constructor = session.type(String.class).concreteMethodByName("<init>", "([C)V");
        session.resumeWith(session.requests().createBreakpointRequest(constructor.location()));
        run.expect("this", "", ((StringReference) session.frame().thisObject()).value());
        session.finish();
    }

    @Scenario
    public static void modulesAndLoaders(Run run) throws Exception {
        Session session = Session.startAt(run, Specimen.class, "start");
        ReferenceType specimen = session.type(Specimen.class);
        run.expect("String's module", "java.base", session.type(String.class).module().name());
        run.expect("its loader", null, session.type(String.class).module().classLoader());
        run.expect("the program's module", null, specimen.module().name());
        run.check("has its loader", specimen.classLoader().equals(specimen.module().classLoader()));
        run.note("named modules", session.vm().allModules().stream()
                .map(module -> String.valueOf(module.name()))
                .sorted()
                .distinct()
                .toList());
        List<ReferenceType> visible = specimen.classLoader().visibleClasses();
        run.check("its loader sees it", visible.contains(specimen));
        run.check("and what it has asked for", visible.contains(session.type(Thread.class)));
        session.finish();
    }

    private static List<Value> newValues(VirtualMachine vm) {
        return List.of(vm.mirrorOf(false), vm.mirrorOf(Byte.MIN_VALUE), vm.mirrorOf('字'),
                vm.mirrorOf(Short.MIN_VALUE), vm.mirrorOf(-1), vm.mirrorOf(Long.MAX_VALUE),
                vm.mirrorOf(Float.NaN), vm.mirrorOf(-1e300), vm.mirrorOf("né"));
    }

    private static void noteType(Run run, ReferenceType type) throws Exception {
        run.note(type.name(), type.genericSignature() + " " + type.modifiers());
        run.note("  source", type.sourceName() + " of version " + type.majorVersion());
        run.note("  initialised", type.isInitialized());
        for (Field field : type.fields()) {
            run.note("  " + field.name(),
                    field.signature() + " " + field.genericSignature() + " "
                            + (field.modifiers() & ~HOTSPOT_GENERIC_BIT));
        }
        for (Method method : type.methods()) {
            run.note("  " + method.name(),
                    method.signature() + " " + method.genericSignature() + " "
                            + method.modifiers());
            if (!method.isAbstract()) {
                noteCode(run, method);
            }
        }
    }

    private static void noteCode(Run run, Method method) throws Exception {
        run.note("    bytes", method.bytecodes().length);
        run.note("    lines", method.allLineLocations().stream()
                .map(location -> location.lineNumber() + "@" + location.codeIndex())
                .toList());
        run.note("    variables", Session.outcome(() -> {
            for (LocalVariable variable : method.variables()) {
                run.note("    " + variable.name(), variable.signature() + " "
                        + variable.genericSignature() + " " + variable.isArgument());
            }
        }));
    }
}
