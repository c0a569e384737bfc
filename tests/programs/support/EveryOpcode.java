import java.util.List;

/**
 * {@link Assembler} sources that between them run every opcode. Each class has static methods whose
 * parameters are numbers, and which return a number.
 */
final class EveryOpcode {
    private static final String TYPES = "ilfd";

    private EveryOpcode() {}

    private static char descriptor(char type) {
        return type == 'l' ? 'J' : "bcs".indexOf(type) >= 0 ? 'I' : Character.toUpperCase(type);
    }

    /** A method that loads its parameters, one of each type in `inputs`, and then runs `code`. */
    private static String method(String name, String inputs, char result, String code) {
        StringBuilder signature = new StringBuilder();
        StringBuilder loads = new StringBuilder();
        int slot = 0;
        for (char type : inputs.toCharArray()) {
            signature.append(descriptor(type));
            loads.append(type + "load " + slot + ", ");
            slot += type == 'l' || type == 'd' ? 2 : 1;
        }
        return "method public static " + name + " (" + signature + ")" + descriptor(result) + ", "
                + loads + code + ", " + (descriptor(result) == 'I' ? 'i' : result) + "return\n";
    }

    private static String header(int version, String name) {
        return "version " + version + ", public class " + name + "\n";
    }

    static String arithmetic(int version) {
        StringBuilder source = new StringBuilder(header(version, "Arithmetic"));
        for (char type : TYPES.toCharArray()) {
            String both = "" + type + type;
            for (String name : List.of("add", "sub", "mul", "div", "rem")) {
                source.append(method(type + name, both, type, type + name));
            }
            source.append(method(type + "neg", "" + type, type, type + "neg"));
            for (char to : (type == 'i' ? "lfdbcs" : TYPES.replace("" + type, "")).toCharArray()) {
                source.append(method(type + "2" + to, "" + type, to, type + "2" + to));
            }
        }
        for (char type : "il".toCharArray()) {
            for (String name : List.of("and", "or", "xor", "shl", "shr", "ushr")) {
                String inputs = "" + type + (name.contains("sh") ? 'i' : type);
                source.append(method(type + name, inputs, type, type + name));
            }
        }
        for (String name : List.of("lcmp", "fcmpl", "fcmpg", "dcmpl", "dcmpg")) {
            source.append(method(name, name.substring(0, 1).repeat(2), 'i', name));
        }
        return source.toString();
    }

    private static String branch(String name, String inputs, String before) {
        return method(name, inputs, 'i',
                before + name + " taken, iconst_0, goto end, taken:, iconst_1, end:");
    }

    static String branches(int version) {
        StringBuilder source = new StringBuilder(header(version, "Branches"));
        for (String test : List.of("eq", "ne", "lt", "ge", "gt", "le")) {
            source.append(branch("if" + test, "i", "")).append(branch("if_icmp" + test, "ii", ""));
        }
        String cases = "one:, iconst_1, ireturn, two:, iconst_2, ireturn, other:, iconst_m1";
        return source + branch("ifnull", "", "aconst_null, ") + branch("ifnonnull", "", "ldc 'a, ")
                + branch("if_acmpeq", "", "ldc 'a, ldc 'a, ")
                + branch("if_acmpne", "", "ldc 'a, aconst_null, ")
                + method("table", "i", 'i', "tableswitch -1 other one other two, " + cases)
                + method("lookup", "i", 'i', "lookupswitch other -2147483648 one 33 two, " + cases)
                + method("caught", "i", 'i', "catch from to to java/lang/Error, ifeq fine, from:,"
                        + " make java/lang/Error, athrow, to:, pop, iconst_3, ireturn, fine:, iconst_4");
    }

    /** Folds that many ints into one, so that their order shows. */
    private static String fold(int count) {
        return ", bipush 10, imul, iadd".repeat(count - 1);
    }

    static String moves(int version) {
        StringBuilder source = new StringBuilder(header(version, "Moves"));
        for (char type : TYPES.toCharArray()) {
            StringBuilder code = new StringBuilder(type + "const_0, " + type + "add, ");
            code.append(type + "const_1, " + type + "add, nop");
            for (int slot : new int[] {0, 1, 2, 3, 4, 300}) {
                code.append(", " + type + "store " + slot + ", " + type + "load " + slot);
            }
            source.append(method(type + "slots", "" + type, type, code.toString()));
        }
        List<String> shuffles = List.of("pop2", "pop", "swap", "dup", "dup_x1", "dup_x2", "dup2",
                "dup2_x1", "dup2_x2");
        int[] depths = {2, 3, 4, 5, 5, 5, 6, 6, 6};
        for (int i = 0; i < depths.length; i++) {
            source.append(method(shuffles.get(i), "", 'i',
                    "iconst_2, iconst_3, iconst_4, iconst_5, " + shuffles.get(i) + fold(depths[i])));
        }
        return source + method("aslots", "", 'i', "ldc 'abc, astore 0, aload 0, astore 1, aload 1,"
                        + " astore 2, aload 2, astore 3, aload 3, astore 4, aload 4, astore 300,"
                        + " aload 300, invokevirtual java/lang/String.length ()I")
                + method("iinc", "i", 'i', "istore 300, iinc 300 -1000, iinc 0 -7, iload 0, iload 300, ixor")
                + method("wides", "ld", 'd', "dup2_x2, pop2, l2d, dsub, fconst_2, dup_x2, pop, dup2_x1,"
                        + " pop2, f2d, dadd")
                + method("constants", "", 'd', "sipush -300, ldc 100000, iadd, i2f, ldc 1.5f, fadd,"
                        + " f2l, ldc 7L, ladd, l2d, ldc 0.25d, dadd");
    }

    static String objects(int version) {
        StringBuilder source = new StringBuilder(header(version, "Objects"));
        source.append("field static count I, field value J\n");
        for (String element : List.of("int", "long", "float", "double", "byte", "char", "short")) {
            char letter = element.charAt(0);
            char type = descriptor(letter) == 'I' ? 'i' : letter;
            source.append(method(element + "s", "" + type, type, "iconst_2, newarray " + element
                    + ", dup, iconst_1, " + type + "load 0, " + letter + "astore, iconst_1, "
                    + letter + "aload"));
        }
        return source
                + method("references", "", 'i', "iconst_1, anewarray [[I, dup, iconst_0, iconst_2,"
                        + " iconst_3, multianewarray [[I 2, aastore, iconst_0, aaload, arraylength")
                + method("fields", "li", 'l', "putstatic Objects.count I, make Objects, dup_x2, dup_x2,"
                        + " pop, putfield Objects.value J, getfield Objects.value J,"
                        + " getstatic Objects.count I, i2l, ladd")
                + method("calls", "", 'i', "invokestatic Objects.text ()Ljava/lang/Object;, dup,"
                        + " monitorenter, dup, monitorexit, checkcast java/lang/CharSequence,"
                        + " dup, instanceof java/lang/String, swap,"
                        + " invokeinterface java/lang/CharSequence.length ()I, iadd")
                + "method private static text ()Ljava/lang/Object;, ldc 'text, areturn\n";
    }

    /** For versions up to 50. Slot 1 holds an int for one caller, and a reference for the other. */
    static String subroutines(int version) {
        return header(version, "Subroutines")
                + method("twice", "i", 'i', "istore 1, jsr sub, iload 1, istore 0, ldc 'four, astore 1,"
                        + " jsr sub, aload 1, invokevirtual java/lang/String.length ()I, iload 0, iadd,"
                        + " ireturn, sub:, astore 2, iinc 0 1, make java/lang/Object, pop, ret 2, nop")
                + method("nested", "i", 'i', "jsr outer, iload 0, iadd, ireturn, outer:, astore 1,"
                        + " jsr inner, jsr inner, ret 1, inner:, astore 300, iinc 0 3, ret 300")
                + method("abandoned", "i", 'i', "catch from to to any, pop, from:, jsr sub, iconst_0,"
                        + " ireturn, sub:, astore 1, iconst_1, iload 0, idiv, pop, ret 1, to:, pop,"
                        + " iconst_5");
    }

    /** The instructions that only a big class needs: goto_w, ldc_w and, in an old one, jsr_w. */
    static String farReaching(int version) {
        StringBuilder sum = new StringBuilder("iconst_0");
        for (int i = 0; i < 260; i++) {
            sum.append(", ldc " + (100_000 + i) + ", iadd");
        }
        String gap = "nop, ".repeat(Short.MAX_VALUE);
        String call = "iconst_1, jsr far, ireturn, " + gap + "far:, astore 1, ret 1";
        return header(version, "FarReaching") + method("constants", "", 'i', sum.toString())
                + method("jump", "", 'i', "iconst_1, dup, ifeq near, goto far, near:, " + gap + "far:")
                + (version <= 50 ? method("call", "", 'i', call) : "");
    }

    /** For versions from 55. */
    static String dynamic(int version) {
        String lookup = "Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;";
        return header(version, "Dynamic")
                + method("site", "l", 'i', "invokedynamic concat (J)Ljava/lang/String;"
                        + " invokestatic:java/lang/invoke/StringConcatFactory.makeConcat:(" + lookup
                        + "Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;,"
                        + " invokevirtual java/lang/String.length ()I")
                + method("constants", "", 'l', "ldc ()V, ldc invokestatic:Dynamic.site:(J)I, pop2,"
                        + " ldc [I, pop, ldc dynamic:J:invokestatic:Dynamic.make:(" + lookup
                        + "Ljava/lang/Class;)J")
                + "method private static make (" + lookup + "Ljava/lang/Class;)J, ldc 42L, lreturn\n";
    }

    /** All that the version has, but for the big class. */
    static String smallClasses(int version) {
        return arithmetic(version) + branches(version) + moves(version) + objects(version)
                + (version <= 50 ? subroutines(version) : "") + (version >= 55 ? dynamic(version) : "");
    }
}
