import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Makes the class files that javac would not. Statements end at a line's end or at a comma:
 *
 * <pre>
 * version 49                                   for the classes that follow; 61 at first
 * public class p/A extends B implements I J    or "interface"; gets a constructor unless it has one
 * nesthost H, nestmember M, permits S
 * field static final count I 3                 the last word, a ConstantValue, is optional
 * method public static run (I)V
 *   again:, iload 0, ifne again, getstatic p/A.count I, invokestatic I.m ()V interface
 *   catch from to handler java/lang/Error      or "any"
 *   ldc 1, ldc 1L, ldc 1f, ldc 1d, ldc 'text, ldc Lp/A;, ldc ()V, ldc invokestatic:p/A.run:(I)V
 *   ldc dynamic:I:invokestatic:p/A.make:(...)I&amp;1&amp;2L   a nested one doubles its ampersands
 *   invokedynamic name ()V invokestatic:p/A.link:... 1 2L
 *   tableswitch low default target..., lookupswitch default key target...
 *   make p/A                                   new, dup, and the constructor without parameters
 * </pre>
 */
final class Assembler implements Opcodes {
    private static final Map<String, Integer> CONSTANTS = new HashMap<>();

    private final Map<String, byte[]> files = new LinkedHashMap<>();
    private final Map<String, Label> labels = new HashMap<>();
    private int version = V17;
    private ClassWriter writer;
    private MethodVisitor code;
    private String className;
    private String superName;
    private boolean needsConstructor;

    /** Gives the class files by internal name. */
    static Map<String, byte[]> assemble(String source) {
        Assembler assembler = new Assembler();
        for (String statement : source.replace('\n', ',').split(",")) {
            if (!statement.isBlank()) {
                assembler.statement(Arrays.asList(statement.trim().split(" ")));
            }
        }
        assembler.endClass();
        return assembler.files;
    }

    private static int constant(String name) {
        return CONSTANTS.computeIfAbsent(name, key -> {
            try {
                return Opcodes.class.getField(key.toUpperCase(Locale.ROOT)).getInt(null);
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException("unknown word " + key, e);
            }
        });
    }

    private static boolean isModifier(String word) {
        return List.of("public", "private", "protected", "static", "final", "abstract", "native",
                "synchronized", "synthetic", "volatile", "varargs").contains(word);
    }

    private void statement(List<String> words) {
        boolean isMember = words.get(0).equals("field") || words.get(0).equals("method");
        int access = 0;
        int next = isMember ? 1 : 0;
        while (isModifier(words.get(next))) {
            access |= constant("acc_" + words.get(next++));
        }
        String keyword = isMember ? words.get(0) : words.get(next++);
        List<String> rest = words.subList(next, words.size());
        switch (keyword) {
            case "version" -> version = Integer.parseInt(rest.get(0));
            case "class" -> beginClass(access | ACC_SUPER, rest);
            case "interface" -> beginClass(access | ACC_INTERFACE | ACC_ABSTRACT, rest);
            case "nesthost" -> writer.visitNestHost(rest.get(0));
            case "nestmember" -> writer.visitNestMember(rest.get(0));
            case "permits" -> writer.visitPermittedSubclass(rest.get(0));
            case "field" -> writer.visitField(access, rest.get(0), rest.get(1), null,
                    rest.size() > 2 ? value(rest.get(2)) : null);
            case "method" -> beginMethod(access, rest.get(0), rest.get(1));
            default -> pseudoInstruction(keyword, rest);
        }
    }

    private void beginClass(int access, List<String> words) {
        endClass();
        className = words.get(0);
        superName = words.contains("extends") ? words.get(2) : "java/lang/Object";
        int first = words.contains("implements") ? words.indexOf("implements") + 1 : words.size();
        needsConstructor = (access & ACC_INTERFACE) == 0;
        writer = new ClassWriter(
                version > V1_6 ? ClassWriter.COMPUTE_FRAMES : ClassWriter.COMPUTE_MAXS);
        writer.visit(version, access, className, null, superName,
                words.subList(first, words.size()).toArray(new String[0]));
    }

    private void endClass() {
        if (writer == null) {
            return;
        }
        if (needsConstructor) {
            beginMethod(ACC_PUBLIC, "<init>", "()V");
            code.visitVarInsn(ALOAD, 0);
            code.visitMethodInsn(INVOKESPECIAL, superName, "<init>", "()V", false);
            code.visitInsn(RETURN);
        }
        endMethod();
        files.put(className, writer.toByteArray());
    }

    private void beginMethod(int access, String name, String descriptor) {
        endMethod();
        needsConstructor &= !name.equals("<init>");
        MethodVisitor method = writer.visitMethod(access, name, descriptor, null, null);
        code = (access & (ACC_ABSTRACT | ACC_NATIVE)) == 0 ? method : null;
    }

    private void endMethod() {
        if (code != null) {
            code.visitMaxs(0, 0);
        }
        code = null;
        labels.clear();
    }

    private Label label(String name) {
        return labels.computeIfAbsent(name, key -> new Label());
    }

    private static Handle handle(String word) {
        String[] parts = word.split("[:.]");
        int kind = constant("h_" + parts[0]);
        return new Handle(kind, parts[1], parts[2], parts[3], kind == H_INVOKEINTERFACE);
    }

    private static Object[] values(List<String> words) {
        return words.stream().map(Assembler::value).toArray();
    }

    private static ConstantDynamic dynamicConstant(String word) {
        List<String> pieces = Arrays.stream(word.split("(?<!&)&(?!&)"))
                .map(piece -> piece.replace("&&", "&")).toList();
        String[] parts = pieces.get(0).split(":", 3);
        return new ConstantDynamic(
                "_", parts[1], handle(parts[2]), values(pieces.subList(1, pieces.size())));
    }

    private static Object value(String word) {
        if (word.startsWith("'")) {
            return word.substring(1);
        }
        if (word.startsWith("dynamic:")) {
            return dynamicConstant(word);
        }
        if (word.contains(":")) {
            return handle(word);
        }
        if ("L[(".indexOf(word.charAt(0)) >= 0) {
            return Type.getType(word);
        }
        String digits = word.substring(0, word.length() - 1);
        return switch (word.charAt(word.length() - 1)) {
            case 'L' -> (Object) Long.valueOf(digits);
            case 'f' -> (Object) Float.valueOf(digits);
            case 'd' -> (Object) Double.valueOf(digits);
            default -> (Object) Integer.valueOf(word);
        };
    }

    private void pseudoInstruction(String keyword, List<String> words) {
        if (keyword.endsWith(":")) {
            code.visitLabel(label(keyword.substring(0, keyword.length() - 1)));
        } else if (keyword.equals("catch")) {
            code.visitTryCatchBlock(label(words.get(0)), label(words.get(1)), label(words.get(2)),
                    words.get(3).equals("any") ? null : words.get(3));
        } else if (keyword.equals("make")) {
            code.visitTypeInsn(NEW, words.get(0));
            code.visitInsn(DUP);
            code.visitMethodInsn(INVOKESPECIAL, words.get(0), "<init>", "()V", false);
        } else if (words.isEmpty()) {
            code.visitInsn(constant(keyword));
        } else {
            instruction(constant(keyword), words.get(0), words.subList(1, words.size()));
        }
    }

    private void instruction(int opcode, String first, List<String> rest) {
        switch (opcode) {
            case LDC -> code.visitLdcInsn(value(first));
            case BIPUSH, SIPUSH -> code.visitIntInsn(opcode, Integer.parseInt(first));
            case NEWARRAY -> code.visitIntInsn(opcode, constant("t_" + first));
            case IINC -> code.visitIincInsn(Integer.parseInt(first), Integer.parseInt(rest.get(0)));
            case NEW, ANEWARRAY, CHECKCAST, INSTANCEOF -> code.visitTypeInsn(opcode, first);
            case MULTIANEWARRAY ->
                    code.visitMultiANewArrayInsn(first, Integer.parseInt(rest.get(0)));
            case ILOAD, LLOAD, FLOAD, DLOAD, ALOAD, ISTORE, LSTORE, FSTORE, DSTORE, ASTORE, RET ->
                    code.visitVarInsn(opcode, Integer.parseInt(first));
            case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD ->
                    code.visitFieldInsn(opcode, owner(first), member(first), rest.get(0));
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE ->
                    code.visitMethodInsn(opcode, owner(first), member(first), rest.get(0),
                            opcode == INVOKEINTERFACE || rest.contains("interface"));
            case INVOKEDYNAMIC -> code.visitInvokeDynamicInsn(first, rest.get(0),
                    handle(rest.get(1)), values(rest.subList(2, rest.size())));
            case TABLESWITCH -> tableSwitch(Integer.parseInt(first), rest);
            case LOOKUPSWITCH -> lookupSwitch(label(first), rest);
            default -> code.visitJumpInsn(opcode, label(first));
        }
    }

    private static String owner(String reference) {
        return reference.substring(0, reference.indexOf('.'));
    }

    private static String member(String reference) {
        return reference.substring(reference.indexOf('.') + 1);
    }

    private void tableSwitch(int low, List<String> words) {
        Label[] targets = words.stream().skip(1).map(this::label).toArray(Label[]::new);
        code.visitTableSwitchInsn(low, low + targets.length - 1, label(words.get(0)), targets);
    }

    private void lookupSwitch(Label otherwise, List<String> words) {
        int[] keys = new int[words.size() / 2];
        List<Label> targets = new ArrayList<>();
        for (int i = 0; i < keys.length; i++) {
            keys[i] = Integer.parseInt(words.get(2 * i));
            targets.add(label(words.get(2 * i + 1)));
        }
        code.visitLookupSwitchInsn(otherwise, keys, targets.toArray(new Label[0]));
    }
}
