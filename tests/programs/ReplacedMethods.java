import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.zip.CRC32C;

/**
 * The library methods that Vitro computes in C, on seeded and awkward arguments. The exact mode
 * runs their bodies instead, and the replay mode finds the same ticks either way.
 */
public class ReplacedMethods {
    private static final int ROUNDS = 300;
    private static final long[] WHOLE = {0, 1, -1, 9, 10, -10, 255, 256, 999_999_999,
            Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE};
    private static final double[] SPECIAL = {0, -0.0, 1, -1, 1 / 0.0, -1 / 0.0, Double.NaN};
    private static final double[] FRACTIONAL = {
            0, -0.0, 0.5, -0.5, 2.5, -1e300, 0x1p52, 1 / 0.0, Double.NaN};
    private static final Random RANDOM = new Random(1);

    public static void main(String[] args) {
        numbers();
        strings();
        builders();
        collections();
        substitutes();
    }

    private static void check(String title, Supplier<Object> attempt) {
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Object outcome;
            try {
                outcome = attempt.get();
            } catch (RuntimeException e) {
                outcome = e.getClass().getName() + e.getStackTrace()[0].getMethodName();
            }
            checksum = checksum * 31 + Arrays.deepHashCode(new Object[] {outcome});
        }
        System.out.println(title + " " + checksum);
    }

    private static long whole() {
        return RANDOM.nextBoolean() ? WHOLE[RANDOM.nextInt(WHOLE.length)]
                                    : RANDOM.nextLong() >> RANDOM.nextInt(64);
    }

    private static double fractional() {
        return RANDOM.nextBoolean() ? FRACTIONAL[RANDOM.nextInt(FRACTIONAL.length)]
                                    : RANDOM.nextDouble() * 99 - 9;
    }

    private static int index() {
        return RANDOM.nextInt(12) == 0 ? (int) whole() : RANDOM.nextInt(8) - 1;
    }

    private static char character() {
        return "aaaaaabbbbb\0\u00e9\u00ff\u0161\u4e2d".charAt(RANDOM.nextInt(16));
    }

    private static String text() {
        if (RANDOM.nextInt(30) == 0) return null;
        char[] characters = new char[RANDOM.nextInt(RANDOM.nextBoolean() ? 3 : 9)];
        for (int i = 0; i < characters.length; i++) characters[i] = character();
        return new String(characters);
    }

    private static void numbers() {
        check("int bounds", () -> List.of(Math.min((int) whole(), (int) whole()),
                Math.max((int) whole(), (int) whole()), Math.abs((int) whole())));
        check("long bounds", () -> List.of(Math.min(whole(), whole()), Math.max(whole(), whole()),
                Math.abs(whole())));
        check("rounding", () -> List.of(Math.abs(fractional()), Math.sqrt(fractional()),
                Math.floor(fractional()), Math.ceil(fractional()),
                StrictMath.floor(fractional()), StrictMath.ceil(fractional())));
        check("int bits", () -> List.of(Integer.numberOfLeadingZeros((int) whole()),
                Integer.bitCount((int) whole()),
                Integer.numberOfTrailingZeros((int) whole()),
                Integer.reverseBytes((int) whole())));
        check("long bits", () -> List.of(Long.bitCount(whole()), Long.reverseBytes(whole())));
        check("raw bits", () -> List.of(Float.floatToRawIntBits((float) fractional()),
                Float.intBitsToFloat((int) whole()),
                Double.doubleToRawLongBits(fractional()),
                Double.longBitsToDouble(whole())));
        check("digits", () -> Integer.toString((int) whole()) + Long.toString(whole()));
        check("big integers", () -> new BigInteger(100, RANDOM).modPow(BigInteger.valueOf(17),
                new BigInteger(1 + RANDOM.nextInt(200), RANDOM).setBit(0)));
        check("CRC32C", () -> {
            byte[] bytes = new byte[RANDOM.nextInt(70)];
            RANDOM.nextBytes(bytes);
            CRC32C checksum = new CRC32C();
            checksum.update(bytes);
            checksum.update(bytes, index(), RANDOM.nextInt(40));
            return checksum.getValue();
        });
    }

    private static void strings() {
        check("length", () -> text().length());
        check("charAt", () -> text().charAt(index()));
        check("equals", () -> text().equals(RANDOM.nextInt(9) == 0 ? List.of() : text()));
        check("hashCode", () -> text().hashCode());
        check("startsWith", () -> text().startsWith(text(), index()));
        check("compareTo", () -> text().compareTo(text()));
        check("indexOf", () -> text().indexOf(character(), index()));
        check("lastIndexOf", () -> text().lastIndexOf(character(), index()));
        check("indexOf a string", () -> text().indexOf(text(), index()));
        check("concatenation", () -> text() + text());
        check("toCharArray", () -> text().toCharArray());
        check("UTF-8", () -> new String(text().getBytes(StandardCharsets.UTF_8),
                StandardCharsets.ISO_8859_1));
        check("encoder", () -> StandardCharsets.UTF_8.encode(
                java.nio.CharBuffer.wrap(text().toCharArray())));
    }

    private static void builders() {
        check("append", () -> new StringBuilder(RANDOM.nextInt(3))
                .append(character())
                .append(text())
                .append(character())
                .append(whole())
                .toString());
        check("builder's charAt", () -> new StringBuilder(text()).charAt(index()));
    }

    private static void collections() {
        List<Integer> list = new ArrayList<>(10);
        list.addAll(List.of(3, 1, 4, 1, 5));
        check("get", () -> list.get(index()));
        check("checkIndex", () -> Objects.checkIndex(index(), index()));
        check("requireNonNull", () -> Objects.requireNonNull(text()));
        check("fill", ReplacedMethods::filledArrays);
    }

    private static Object[] filledArrays() {
        int length = RANDOM.nextInt(40);
        Object[] arrays = {new boolean[length], new byte[length], new char[length],
                new short[length], new int[length], new float[length], new long[length],
                length == 0 ? null : new double[length]};
        Arrays.fill((boolean[]) arrays[0], RANDOM.nextBoolean());
        Arrays.fill((byte[]) arrays[1], (byte) whole());
        Arrays.fill((char[]) arrays[2], (char) whole());
        Arrays.fill((short[]) arrays[3], (short) whole());
        Arrays.fill((int[]) arrays[4], (int) whole());
        Arrays.fill((float[]) arrays[5], (float) fractional());
        Arrays.fill((long[]) arrays[6], whole());
        Arrays.fill((double[]) arrays[7], fractional());
        return arrays;
    }

    /** Their last digit is left to the VM, so only the special cases are compared exactly. */
    private static void substitutes() {
        List<DoubleUnaryOperator> functions =
                List.of(Math::sin, Math::cos, Math::tan, Math::exp, Math::log, Math::log10);
        for (DoubleUnaryOperator function : functions) {
            check("to a float's precision",
                    () -> (float) function.applyAsDouble(RANDOM.nextDouble() * 20));
            for (double value : SPECIAL)
                System.out.print((float) function.applyAsDouble(value) + " ");
        }
        for (double base : SPECIAL) {
            for (double exponent : SPECIAL) System.out.print(Math.pow(base, exponent) + " ");
            System.out.println(
                    Math.pow(base, 2) + " " + Math.pow(base, 0.5) + " " + Math.pow(base, -3));
        }
        check("whole powers", () -> Math.pow(RANDOM.nextInt(21) - 10, RANDOM.nextInt(15)));
        check("powers of ten", () -> Math.log10(Math.pow(10, RANDOM.nextInt(23))));
        check("fma", () -> List.of(Math.fma(fractional(), fractional(), fractional()),
                Math.fma((float) fractional(), (float) fractional(), (float) fractional())));
    }
}
