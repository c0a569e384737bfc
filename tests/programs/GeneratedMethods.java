// classpath: /usr/share/java/asm.jar
// options: -Xmn2m

import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A property test of the translator: random methods give the same results on HotSpot and in both
 * forms, and the replay mode finds the same ticks. Unlike javac's, they keep operands on the stack
 * across stores, branches, loops, calls and collections.
 * Usage: GeneratedMethods [FIRST_SEED COUNT].
 */
public class GeneratedMethods {
    private static final int[] ARGUMENTS = {0, 1, -7, 1 << 30};

    public static void main(String[] args) throws Exception {
        int first = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        int count = args.length > 1 ? Integer.parseInt(args[1]) : 200;
        for (int seed = first; seed < first + count; seed++) {
            Class<?> generated =
                    MethodHandles.lookup().defineClass(new Generator(seed).classFile());
            Method method = generated.getMethod("run", int.class);
            Box.checksum = 0;
            for (int argument : ARGUMENTS) run(method, argument);
            System.out.println(seed + " " + Box.checksum);
        }
    }

    private static void run(Method method, int argument) throws IllegalAccessException {
        try {
            method.invoke(null, argument);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) throw error;
            Box.caught(e.getCause());
        }
    }

    /** The one kind of object that generated code uses, and where its values end up. */
    static class Box {
        static long checksum;
        static int sharedI;
        static long sharedJ;
        static float sharedF;
        static double sharedD;
        static Box sharedA;
        int ownI;
        long ownJ;
        float ownF;
        double ownD;
        Box ownA;

        static void note(int value) { note((long) value); }
        static void note(long value) { checksum = checksum * 1_000_003 + value; }
        static void note(float value) { note(Float.floatToIntBits(value)); }
        static void note(double value) { note(Double.doubleToLongBits(value)); }
        static void note(Box box) { note(box == null ? -1 : box.ownJ + box.ownI); }
        static void caught(Throwable thrown) { note(thrown.getClass().getName().hashCode()); }
        static Box of(int value) { return value % 3 == 0 ? new Crate() : new Box(); }
        static byte narrow(int value) { return (byte) value; }
        static double mix(int a, long b, float c) { return a + b * c; }
        int getter() { return ownI; }
        void empty() {}
        synchronized long locked(long value) { return ownJ += value; }
    }

    static final class Crate extends Box {
        @Override int getter() { return ~ownI; }
        @Override void empty() { ownI++; }
    }

    /** An instruction, or a call, with the letters of the types that it pops and pushes. */
    private record Step(String pops, String pushes, Emitter emitter) {}

    private interface Emitter {
        void emit(MethodVisitor code);
    }

    /** The steps that need no choices made. "A" stands for a Box. */
    private static final class Steps implements Opcodes {
        static final String BOX = Type.getInternalName(Box.class);
        static final String TYPES = "IJFDA";
        static final List<Step> ALL = new ArrayList<>();

        static {
            plain("II", "I", IADD, ISUB, IMUL, IDIV, IREM, IAND, IOR, IXOR, ISHL, ISHR, IUSHR);
            plain("JJ", "J", LADD, LSUB, LMUL, LDIV, LREM, LAND, LOR, LXOR);
            plain("JI", "J", LSHL, LSHR, LUSHR);
            plain("FF", "F", FADD, FSUB, FMUL, FDIV, FREM);
            plain("DD", "D", DADD, DSUB, DMUL, DDIV, DREM);
            plain("JJ", "I", LCMP);
            plain("FF", "I", FCMPL, FCMPG);
            plain("DD", "I", DCMPL, DCMPG);
            plain("I", "I", I2B, I2C, I2S);
            int conversion = I2L;
            for (String from : "IJFD".split("")) {
                plain(from, from, type(from.charAt(0)).getOpcode(INEG));
                for (String to : "IJFD".replace(from, "").split("")) plain(from, to, conversion++);
            }
            for (char letter : TYPES.toCharArray()) fields(letter);
            call("I", "A", INVOKESTATIC, BOX, "of", "(I)L" + BOX + ";");
            call("I", "I", INVOKESTATIC, BOX, "narrow", "(I)B");
            call("IJF", "D", INVOKESTATIC, BOX, "mix", "(IJF)D");
            call("A", "I", INVOKEVIRTUAL, BOX, "getter", "()I");
            call("A", "", INVOKEVIRTUAL, BOX, "empty", "()V");
            call("AJ", "J", INVOKEVIRTUAL, BOX, "locked", "(J)J");
            call("II", "I", INVOKESTATIC, "java/lang/Math", "max", "(II)I");
            call("D", "D", INVOKESTATIC, "java/lang/Math", "sqrt", "(D)D");
            ALL.add(new Step("A", "A", code -> code.visitTypeInsn(CHECKCAST, BOX)));
            ALL.add(new Step("A", "I",
                    code -> code.visitTypeInsn(INSTANCEOF, Type.getInternalName(Crate.class))));
            ALL.add(new Step("", "A", Steps::construct));
            ALL.add(new Step("", "I", Steps::litter));
        }

        static Type type(char letter) {
            return letter == 'A' ? Type.getObjectType(BOX) : Type.getType(String.valueOf(letter));
        }

        static void plain(String pops, String pushes, int... opcodes) {
            for (int opcode : opcodes)
                ALL.add(new Step(pops, pushes, code -> code.visitInsn(opcode)));
        }

        static void call(String pops, String pushes, int opcode, String owner, String name,
                String descriptor) {
            ALL.add(new Step(pops, pushes,
                    code -> code.visitMethodInsn(opcode, owner, name, descriptor, false)));
        }

        static void fields(char letter) {
            field("", "" + letter, GETSTATIC, "shared", letter);
            field("" + letter, "", PUTSTATIC, "shared", letter);
            field("A", "" + letter, GETFIELD, "own", letter);
            field("A" + letter, "", PUTFIELD, "own", letter);
        }

        static void field(String pops, String pushes, int opcode, String prefix, char letter) {
            String descriptor = type(letter).getDescriptor();
            ALL.add(new Step(pops, pushes,
                    code -> code.visitFieldInsn(opcode, BOX, prefix + letter, descriptor)));
        }

        static void construct(MethodVisitor code) {
            code.visitTypeInsn(NEW, BOX);
            code.visitInsn(DUP);
            code.visitMethodInsn(INVOKESPECIAL, BOX, "<init>", "()V", false);
        }

        /** Brings on a collection while operands are pending. */
        static void litter(MethodVisitor code) {
            code.visitIntInsn(SIPUSH, 10_000);
            code.visitIntInsn(NEWARRAY, T_INT);
            code.visitInsn(ARRAYLENGTH);
        }
    }

    /** Writes one class, and follows the types on its method's operand stack. */
    private static final class Generator implements Opcodes {
        static final long[] WHOLE = {0, 1, -1, 2, 3, 5, 31, 64, 255, -129, 70_000,
                Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE};
        static final double[] FRACTIONAL = {
                0, -0.0, 1, 2, -1.5, 0.1, 3e9, -1e19, 1e300, Double.NaN, 1 / 0.0};
        /** The types of the locals, and of the elements of the arrays in the locals after them. */
        static final String LOCALS = "IIIJJFFDDAA";
        static final String ELEMENTS = "ZBCSIJFD";
        static final int FIRST_ARRAY = 2 * LOCALS.length();
        static final int ARRAY_LENGTH = 4;
        /** Each level of nesting has a local, for a loop's counter or a return address. */
        static final int FIRST_NESTING_LOCAL = FIRST_ARRAY + ELEMENTS.length();
        static final int DEEPEST_NESTING = 3;

        final int seed;
        final Random random;
        final boolean hasSubroutines;
        MethodVisitor code;
        String stack = "";
        int nesting;

        Generator(int seed) {
            this.seed = seed;
            random = new Random(seed * 0x9e3779b97f4a7c15L);
            hasSubroutines = seed % 2 == 0;
        }

        byte[] classFile() {
            ClassWriter writer = new ClassWriter(
                    hasSubroutines ? ClassWriter.COMPUTE_MAXS : ClassWriter.COMPUTE_FRAMES);
            writer.visit(hasSubroutines ? V1_5 : V17, ACC_PUBLIC, "Generated" + seed, null,
                    "java/lang/Object", null);
            code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "(I)V", null, null);
            setUpLocals();
            for (int i = 0; i < 6; i++) guarded();
            for (int local = 0; local < LOCALS.length(); local++) {
                access(ILOAD, local);
                note(LOCALS.charAt(local));
            }
            code.visitInsn(RETURN);
            code.visitMaxs(0, 0);
            return writer.toByteArray();
        }

        void setUpLocals() {
            for (int local = 1; local < LOCALS.length(); local++) {
                constant(LOCALS.charAt(local));
                access(ISTORE, local);
            }
            for (int i = 0; i < ELEMENTS.length(); i++) {
                code.visitLdcInsn(ARRAY_LENGTH);
                code.visitMultiANewArrayInsn("[" + ELEMENTS.charAt(i), 1);
                code.visitVarInsn(ASTORE, FIRST_ARRAY + i);
            }
        }

        void step() {
            int choice = random.nextInt(nesting < DEEPEST_NESTING ? 28 : 22);
            switch (choice) {
                case 0, 1, 2, 3, 4 -> push(Steps.TYPES.charAt(choice));
                case 5, 6, 7 -> store();
                case 8 -> code.visitIincInsn(2 * localOf('I'), (short) whole());
                case 9, 10, 11, 12 -> shuffle();
                case 13 -> element();
                case 22, 23 -> branch();
                case 24 -> loop();
                case 25 -> choose();
                case 26 -> guarded();
                case 27 -> subroutine();
                default -> apply(Steps.ALL.get(random.nextInt(Steps.ALL.size())));
            }
        }

        /** Random steps, which leave the stack's types as they were, though not its values. */
        void block() {
            String before = stack;
            nesting++;
            for (int steps = 2 + random.nextInt(14); steps > 0; steps--) step();
            nesting--;
            reshape(before);
        }

        void reshape(String wanted) {
            while (!wanted.startsWith(stack)) note(pop());
            wanted.substring(stack.length()).chars().forEach(letter -> push((char) letter));
        }

        /** Pops these types, using as many as it can of the values that are there. */
        void take(String types) {
            int present = types.length();
            while (!stack.endsWith(types.substring(0, present))) present--;
            types.substring(present).chars().forEach(letter -> push((char) letter));
            stack = stack.substring(0, stack.length() - types.length());
        }

        char pop() {
            char top = stack.charAt(stack.length() - 1);
            take("" + top);
            return top;
        }

        void push(char letter) {
            if (random.nextInt(3) == 0) {
                constant(letter);
            } else {
                access(ILOAD, localOf(letter));
            }
            stack += letter;
        }

        long whole() {
            return WHOLE[random.nextInt(WHOLE.length)];
        }

        void constant(char letter) {
            long whole = whole();
            double fractional = FRACTIONAL[random.nextInt(FRACTIONAL.length)];
            switch (letter) {
                case 'I' -> smallest((int) whole);
                case 'J' -> emitConstant(whole == 0 || whole == 1, LCONST_0 + (int) whole, whole);
                case 'F' -> emitConstant(fractional == 2, FCONST_2, (float) fractional);
                case 'D' -> emitConstant(fractional == 1, DCONST_1, fractional);
                default -> Steps.construct(code);
            }
        }

        void smallest(int value) {
            if (value > 5 && value == (short) value) {
                code.visitIntInsn(value == (byte) value ? BIPUSH : SIPUSH, value);
            } else {
                emitConstant(value >= -1 && value <= 5, ICONST_0 + value, value);
            }
        }

        void emitConstant(boolean hasOpcode, int opcode, Object value) {
            if (hasOpcode) {
                code.visitInsn(opcode);
            } else {
                code.visitLdcInsn(value);
            }
        }

        int localOf(char letter) {
            int first = LOCALS.indexOf(letter);
            return first + random.nextInt(LOCALS.lastIndexOf(letter) - first + 1);
        }

        void access(int intOpcode, int local) {
            code.visitVarInsn(Steps.type(LOCALS.charAt(local)).getOpcode(intOpcode), 2 * local);
        }

        void store() {
            if (!stack.isEmpty()) access(ISTORE, localOf(pop()));
        }

        void note(char letter) {
            code.visitMethodInsn(
                    INVOKESTATIC, Steps.BOX, "note", "(" + Steps.type(letter) + ")V", false);
        }

        void apply(Step step) {
            take(step.pops());
            step.emitter().emit(code);
            stack += step.pushes();
        }

        /** Where the top `slots` slots begin in `stack`; -1 if that is not between two values. */
        int startOfTop(int slots) {
            int start = stack.length();
            while (slots > 0 && start > 0) slots -= Steps.type(stack.charAt(--start)).getSize();
            return slots == 0 ? start : -1;
        }

        void shuffle() {
            int slots = 1 + random.nextInt(2);
            int skipped = random.nextInt(3);
            int top = startOfTop(slots);
            int under = startOfTop(slots + skipped);
            if (top < 0 || under < 0) return;
            String moved = stack.substring(top);
            if (slots == 1 && skipped == 1 && random.nextBoolean()) {
                code.visitInsn(SWAP);
                stack = stack.substring(0, under) + moved + stack.substring(under, top);
            } else if (random.nextInt(6) == 0) {
                code.visitInsn(slots == 1 ? POP : POP2);
                stack = stack.substring(0, top);
            } else {
                code.visitInsn((slots == 1 ? DUP : DUP2) + skipped);
                stack = stack.substring(0, under) + moved + stack.substring(under);
            }
        }

        void element() {
            int array = random.nextInt(ELEMENTS.length());
            Type type = Steps.type(ELEMENTS.charAt(array));
            char letter = type.getSort() <= Type.INT ? 'I' : ELEMENTS.charAt(array);
            code.visitVarInsn(ALOAD, FIRST_ARRAY + array);
            smallest(random.nextInt(20) == 0 ? ARRAY_LENGTH : random.nextInt(ARRAY_LENGTH));
            if (random.nextBoolean()) {
                code.visitInsn(type.getOpcode(IALOAD));
                stack += letter;
            } else {
                push(letter);
                pop();
                code.visitInsn(type.getOpcode(IASTORE));
            }
        }

        void branch() {
            int opcode =
                    random.nextInt(8) == 0 ? IFNULL + random.nextInt(2) : IFEQ + random.nextInt(14);
            boolean isOfObjects = opcode >= IF_ACMPEQ;
            boolean isOfTwo = opcode >= IF_ICMPEQ && opcode <= IF_ACMPNE;
            take((isOfObjects ? "A" : "I").repeat(isOfTwo ? 2 : 1));
            Label otherwise = new Label();
            Label end = new Label();
            code.visitJumpInsn(opcode, otherwise);
            block();
            code.visitJumpInsn(GOTO, end);
            code.visitLabel(otherwise);
            if (random.nextBoolean()) block();
            code.visitLabel(end);
        }

        /**
         * Half have the test at the bottom, so that the body is first reached from further down.
         */
        void loop() {
            int counter = FIRST_NESTING_LOCAL + nesting;
            Label body = new Label();
            Label test = new Label();
            smallest(1 + random.nextInt(12));
            code.visitVarInsn(ISTORE, counter);
            if (random.nextBoolean()) code.visitJumpInsn(GOTO, test);
            code.visitLabel(body);
            block();
            code.visitLabel(test);
            code.visitIincInsn(counter, -1);
            code.visitVarInsn(ILOAD, counter);
            code.visitJumpInsn(IFGT, body);
        }

        /** Each case runs on into the next. */
        void choose() {
            take("I");
            Label end = new Label();
            Label[] cases = {new Label(), new Label(), new Label()};
            if (random.nextBoolean()) {
                code.visitTableSwitchInsn(-1, 1, end, cases);
            } else {
                code.visitLookupSwitchInsn(end, new int[] {Integer.MIN_VALUE, 1, 255}, cases);
            }
            for (Label label : cases) {
                code.visitLabel(label);
                block();
            }
            code.visitLabel(end);
        }

        void guarded() {
            Label start = new Label();
            Label handler = new Label();
            Label end = new Label();
            code.visitLabel(start);
            block();
            code.visitJumpInsn(GOTO, end);
            code.visitLabel(handler);
            // Declared after the blocks inside it, which must be tried first.
            code.visitTryCatchBlock(start, handler, handler, "java/lang/RuntimeException");
            code.visitMethodInsn(
                    INVOKESTATIC, Steps.BOX, "caught", "(Ljava/lang/Throwable;)V", false);
            String wanted = stack;
            stack = "";
            reshape(wanted);
            code.visitLabel(end);
        }

        void subroutine() {
            if (!hasSubroutines) return;
            Label start = new Label();
            Label end = new Label();
            code.visitJumpInsn(JSR, start);
            code.visitJumpInsn(JSR, start);
            code.visitJumpInsn(GOTO, end);
            code.visitLabel(start);
            code.visitVarInsn(ASTORE, FIRST_NESTING_LOCAL + nesting);
            block();
            code.visitVarInsn(RET, FIRST_NESTING_LOCAL + nesting);
            code.visitLabel(end);
        }
    }
}
