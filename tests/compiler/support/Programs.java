import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * Writes a random program for each seed, as PSEED.java. It runs its methods thousands of times, and
 * halfway its data changes: new classes, nulls and other branches turn up under the compiled code.
 * Usage: Programs SEED...
 */
public class Programs {
    private static final int METHODS = 8;
    private static final int LONG_LOOPS = 6;
    private static final List<String> TYPES = List.of("int", "long", "float", "double");
    private static final String FRAME = """
            import java.util.*;
            import java.util.function.*;
            public class P%d {
                interface Op { int apply(int x); }
                static class Node implements Op {
                    int i; long l; float f; double d; byte b; char c; short s; boolean z; Node next;
                    public int apply(int x) { return x + i; }
                    int get() { return i; }
                    synchronized long bump(long by) { return l += by; }
                }
                static class Twice extends Node { public int apply(int x) { return x * 2; } }
                static class Heir extends Node { int get() { return b; } }
                static final class Last extends Twice { public int apply(int x) { return 7 / (x & 15); } }
                static Node[] nodes = {new Node(), new Node(), new Node(), new Node()};
                static Object[] things = {"text", 5, new int[1], new Twice()};
                static int[] ints = new int[8]; static long[] longs = new long[8];
                static float[] floats = new float[8]; static double[] doubles = new double[8];
                static byte[] bytes = new byte[8]; static char[] chars = new char[8];
                static List<Integer> list = new ArrayList<>(List.of(1, 2, 3, 400));
                static java.util.concurrent.atomic.AtomicInteger atomic = new java.util.concurrent.atomic.AtomicInteger();
                static String text = "abcdefgh";
                static int[] wide = new int[200], source = wide, narrow = new int[50];
                static byte[] raw = new byte[200]; static double[] reals = new double[200];
                static java.nio.ByteBuffer direct = java.nio.ByteBuffer.allocateDirect(203);
                static String line = "0123456789".repeat(20);
                static int phase, shift, span; static long sum;
                %s
                public static void main(String[] arguments) {
                    for (int round = 0; round < 6000; round++) {
                        if (round == 3000) { phase = 1; nodes[1] = new Twice(); text = "abcd\\u20acfg"; }
                        if (round == 4500) { nodes[2] = new Last(); nodes[3] = new Heir(); things[1] = null; }
                        try {
                            sum = sum * 31 + m%d(round, sum >> 7, round * 0.37f, (sum & 4095) / 3.0);
                        } catch (RuntimeException failure) {
                            sum += failure.getClass().getName().length() + failure.getStackTrace().length;
                        }
                        if (round %% 4 == 0) runLongLoops(round / 4);
                        if (round %% 1000 == 999) System.out.println(sum + " " + Arrays.hashCode(wide) + Arrays.hashCode(raw)
                                + Arrays.hashCode(reals) + direct.hashCode() + Arrays.toString(doubles) + Arrays.toString(bytes));
                    }
                }
            }
            """;

    private final Random random;
    private int method;
    private int loops;

    Programs(long seed) {
        random = new Random(seed);
    }

    private String any(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** In a pattern, I, L, F and D after a # are expressions, and N a node. */
    private String expand(String pattern, int depth) {
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < pattern.length(); index++) {
            char letter = pattern.charAt(index);
            if (letter != '#') {
                text.append(letter);
            } else if ((letter = pattern.charAt(++index)) == 'N') {
                text.append(any("n", "n", "nodes[i & 3]", "nodes[0]"));
            } else {
                text.append(letter == 'B' ? condition(depth) : expression(TYPES.get("ILFD".indexOf(letter)), depth));
            }
        }
        return text.toString();
    }

    private String leaf(String type) {
        return switch (type) {
            case "int" -> any("i", "j", "phase", "1", "-1", "37", "0x80000000", "#N.i", "#N.b", "#N.c", "#N.s");
            case "long" -> any("l", "l", "sum", "3L", "Long.MIN_VALUE", "#N.l");
            case "float" -> any("f", "f", "0.5f", "-0f", "#N.f");
            default -> any("d", "d", "1e300", "0.0", "Double.NaN", "#N.d");
        };
    }

    private String compound(String type) {
        String same = "#" + Character.toUpperCase(type.charAt(0));
        String other = "#" + "ILFD".charAt(random.nextInt(4));
        String common = any(same + any(" + ", " - ", " * ") + same, "(" + type + ") " + other,
                "#B ? " + same + " : " + same, type + "s[#I & 7]", "- " + same,
                "Math." + any("min", "max") + "(" + same + ", " + same + ")", "Math.abs(" + same + ")");
        if (random.nextBoolean()) return common;
        return switch (type) {
            case "int" -> any("#I " + any("&", "|", "^", "<<", ">>", ">>>") + " #I", "#I / (#I | 1)",
                    "#I % 7", "#I % (i - 5000)", "(byte) #I + (char) #I + (short) #I", "#N.apply(#I)",
                    "((Op) #N).apply(#I)", "#N.get()", "bytes[#I & 7] + chars[#I & 7]", "list.get(#I & 3)",
                    "text.charAt(#I & 7)", "Long.compare(#L, #L) + Long.bitCount(#L)", "atomic.addAndGet(#I)",
                    "(\"n\" + #I).length()", "new int[#I & 15].length", "Integer.numberOfLeadingZeros(#I)",
                    "((IntUnaryOperator) ((Node) things[3])::apply).applyAsInt(#I)", call());
            case "long" -> any("#L " + any("&", "^", "<<", ">>", ">>>") + " #L", "#L / (#L | 1)",
                    "#L % 1000003", "#N.bump(#L)", "(long) Objects.hashCode(things[#I & 1])");
            default -> any(same + " / " + same, same + " % 7", "(" + type + ") Math.sqrt(#D)",
                    "(" + type + ") Math.floor(#D)");
        };
    }

    private String call() {
        return method == 0 ? "#I" : "m" + random.nextInt(method) + "(#I, #L, #F, #D)";
    }

    private String expression(String type, int depth) {
        boolean isLeaf = depth <= 0 || random.nextInt(5) == 0;
        return "((" + type + ") (" + expand(isLeaf ? leaf(type) : compound(type), depth - 1) + "))";
    }

    private String condition(int depth) {
        String same = "#" + "IILFD".charAt(random.nextInt(5));
        return expand(any(same + any(" < ", " <= ", " == ", " != ", " > ", " >= ") + same,
                "!(" + same + " < " + same + ")", "phase == 1", "i % 997 == 0", "#N.z", "#N.next == null",
                "#N instanceof " + any("Twice", "Last", "Heir"), "#N == #N",
                any("int", "Op", "Object", "Twice") + ".class.isInstance(things[#I & 3])",
                "things[#I & 3] instanceof " + any("Op", "Comparable", "int[]", "Number")), depth - 1);
    }

    private String block(int depth) {
        StringBuilder text = new StringBuilder("{\n");
        for (int count = 1 + random.nextInt(3); count > 0; count--) text.append(statement(depth)).append('\n');
        return text.append('}').toString();
    }

    private String nested(int depth) {
        String counter = "k" + loops++;
        return switch (random.nextInt(7)) {
            case 0, 1 -> expand("if (#B) ", 2) + block(depth) + " else " + block(depth);
            case 2 -> "for (int %s = 0; %1$s < (i & 7); %1$s++) { j += %1$s; ".formatted(counter)
                    + expand(any("", "if (#B) continue;", "if (#B) break;"), 1) + block(depth) + "}";
            case 3 -> "{ int %s = 3; do ".formatted(counter) + block(depth) + " while (--" + counter + " > 0); }";
            case 4 -> expand("switch (#I & 7) { case 0: ", 1) + block(depth) + any(" break;", "")
                    + " case " + any("1", "700") + ": case 2: " + block(depth) + " break; default: j++; }";
            case 5 -> "try " + block(depth) + " catch (RuntimeException " + counter + ") { j ^= 5; }"
                    + any("", " finally { l++; }");
            default -> expand("synchronized (#N) ", 0) + block(depth);
        };
    }

    private String statement(int depth) {
        if (depth > 0 && random.nextInt(3) == 0) return nested(depth - 1);
        return expand(any("j = #I;", "j += j++ + #I;", "l = #L;", "f = #F;", "d = #D;", "#N.i += #I;",
                "#N.b = (byte) #I;", "#N.c += #I;", "#N.s = (short) #I;", "#N.z = #B;", "#N.f = #F;",
                "#N.d = #D;", "ints[#I & 7] = j = #I;", "longs[j & 7] += #L;", "floats[#I & 7] = #F;",
                "doubles[#I & 7] = #D;", "bytes[#I & 7] = (byte) #I;", "chars[#I & 7]++;",
                "n = new " + any("Node", "Twice", "Heir") + "();", "#N.next = #N;", "things[2] = ints.clone();",
                "if (phase == 1 && i % 61 == 0) n = n.next;", "if (#B) return #I;",
                "if (i % 501 == 0) j = ((Twice) #N).i + ints[i];", "j ^= " + call() + ";"), 3);
    }

    /** In a pattern, @ is an index that follows the loop's counter. */
    private String statementOfLongLoop(String place) {
        String index = any("%s", "%s", "%s + shift", "%s + 1", "2 * %s", "%s << 1", "199 - %s", "span + 70 - %s")
                .formatted(place);
        return any("total += wide[@];", "wide[@] += i;", "wide[@] = source[" + place + "] * 3 + 1;",
                "if (raw[@] > 5) total++;", "raw[@] = (byte) (total += k);", "reals[@] = reals[@] * 0.5 + i;",
                "total += direct.get(@);", "total ^= direct.getInt(@);", "direct.put(@, (byte) (k + i));",
                "total = total * 31 + line.charAt(@);", "if (@ >= span + 60) break;", "if (@ < shift) total--;",
                "total += source[@]; if (phase == 1 && k % 41 == 0) source = narrow;",
                "if (phase == 1 && (k & 31) == 0) " + any("span--;", "shift += 9;"))
                .replace("@", "(" + index + ")");
    }

    /** Its counter may overflow. Its first statement then throws, so it always ends. */
    private String longLoop(int number) {
        String base = any("0", "0", "-40", "0x7fffffff - 70", "0x80000000 + 1", "i");
        String step = any("1", "1", "2");
        String header = random.nextBoolean()
                ? "k = base; " + any("k < base + span", "k <= base + span", "base + span > k") + "; k += " + step
                : "k = base + span; " + any("k > base", "k >= base", "k >= base - shift") + "; k -= " + step;
        StringBuilder body = new StringBuilder("total += raw[k - base];");
        for (int count = 1 + random.nextInt(2); count > 0; count--) body.append(statementOfLongLoop("(k - base)"));
        return "static long loop%d(int i) { long total = 0; int base = %s; for (int %s) { %s } return total; }"
                .formatted(number, base, header, body);
    }

    private String longLoops() {
        StringBuilder loops = new StringBuilder();
        StringBuilder calls = new StringBuilder();
        for (int number = 0; number < LONG_LOOPS; number++) {
            loops.append(longLoop(number)).append('\n');
            calls.append("""
                    source = wide; shift = phase * (i %% 7 - 1) * (i %% 29); span = 60 + (i & 7) + phase * (i %% 3) * (i %% 79);
                    try { sum += loop%d(i); } catch (IndexOutOfBoundsException failure) { sum += failure.toString().hashCode(); }
                    """.formatted(number));
        }
        return loops + "static void runLongLoops(int i) { " + calls + "}";
    }

    private String methods() {
        List<String> all = new ArrayList<>(List.of(longLoops()));
        for (method = 0; method < METHODS; method++) {
            all.add("static int m" + method + "(int i, long l, float f, double d) { int j = i; Node n = nodes[j & 3];"
                    + block(method < 3 ? 1 : 2) + expand("return j + (int) l + (int) f + (int) d + " + call() + "; }", 1));
        }
        return all.stream().collect(Collectors.joining("\n"));
    }

    public static void main(String[] arguments) throws IOException {
        for (String argument : arguments) {
            int seed = Integer.parseInt(argument);
            Files.writeString(Path.of("P" + seed + ".java"),
                    FRAME.formatted(seed, new Programs(seed).methods(), METHODS - 1));
        }
    }
}
