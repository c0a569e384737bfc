import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/**
 * Math's functions keep to their error bounds, and give the specified results in the special cases.
 * StrictMath is within 1 ulp of the true value, so a function with that bound is at most one double
 * away from it.
 */
public class MathBounds {
    static final BigDecimal HALF_PI = new BigDecimal(
            "1.57079632679489661923132169163975144209858469968755291048747229615390820314");
    static final double[] SPECIAL = {0, -0.0, 1, -1, 2, -2, 3, -3, 0.5, -0.5, Double.MIN_VALUE,
            Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN};

    static final Random random = new Random(1);
    static final List<Double> inputs = new ArrayList<>();

    static void chooseInputs() {
        for (double special : SPECIAL) inputs.add(special);
        // These lie unusually close to a multiple of pi/2.
        inputs.addAll(List.of(4.0614969117880766E20, 7.340960437735089E288,
                0x1.6ac5b262ca1ffp849, 0x1.b951f1572eba5p23, 0x1.504cac51f1eafp131));
        for (int i = 0; i < 500; i++) {
            inputs.add(Double.longBitsToDouble(random.nextLong()));
            inputs.add(Math.scalb(random.nextGaussian(), random.nextInt(24) - 12));
            inputs.add(1 + Math.scalb(random.nextGaussian(), -random.nextInt(52)));
            BigDecimal multiple = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64));
            inputs.add(HALF_PI.multiply(multiple, MathContext.DECIMAL128).doubleValue());
        }
    }

    static boolean isWithin(int steps, double got, double strict) {
        if (Double.isNaN(got) || Double.isNaN(strict)) return Double.compare(got, strict) == 0;
        long apart = Double.doubleToLongBits(got) - Double.doubleToLongBits(strict);
        return apart >= -steps && apart <= steps;
    }

    static void check(String name, int steps, DoubleUnaryOperator own, DoubleUnaryOperator strict) {
        System.out.println(name + " is off at " + inputs.stream()
                .filter(x -> !isWithin(steps, own.applyAsDouble(x), strict.applyAsDouble(x)))
                .toList());
    }

    static void checkPairs(
            String name, int steps, DoubleBinaryOperator own, DoubleBinaryOperator strict) {
        List<double[]> pairs = new ArrayList<>();
        for (double x : SPECIAL) {
            for (double y : SPECIAL) pairs.add(new double[] {x, y});
        }
        for (double x : inputs) pairs.add(new double[] {x, inputs.get(random.nextInt(2000))});
        System.out.println(name + " is off at " + pairs.stream()
                .filter(p -> !isWithin(
                        steps, own.applyAsDouble(p[0], p[1]), strict.applyAsDouble(p[0], p[1])))
                .map(p -> p[0] + " and " + p[1]).toList());
    }

    static void exactResults() {
        for (int n = 0; n <= 22; n++) {
            double power = Double.parseDouble("1e" + n);
            if (Math.log10(power) != n || Math.pow(10, n) != power) System.out.println("1e" + n);
        }
        for (long base = 2; base < 200; base++) {
            int exponent = 0;
            for (long power = 1; power < 1L << 53; power *= base) {
                if (Math.pow(base, exponent++) != power) System.out.println("power " + power);
            }
        }
    }

    public static void main(String[] arguments) {
        chooseInputs();
        check("sin", 1, Math::sin, StrictMath::sin);
        check("cos", 1, Math::cos, StrictMath::cos);
        check("tan", 1, Math::tan, StrictMath::tan);
        check("asin", 1, Math::asin, StrictMath::asin);
        check("acos", 1, Math::acos, StrictMath::acos);
        check("atan", 1, Math::atan, StrictMath::atan);
        check("exp", 1, Math::exp, StrictMath::exp);
        check("expm1", 1, Math::expm1, StrictMath::expm1);
        check("log", 1, Math::log, StrictMath::log);
        check("log10", 1, Math::log10, StrictMath::log10);
        check("log1p", 1, Math::log1p, StrictMath::log1p);
        check("cbrt", 1, Math::cbrt, StrictMath::cbrt);
        check("sinh", 4, Math::sinh, StrictMath::sinh);
        check("cosh", 4, Math::cosh, StrictMath::cosh);
        check("tanh", 4, Math::tanh, StrictMath::tanh);
        check("sqrt", 0, Math::sqrt, StrictMath::sqrt);
        checkPairs("pow", 1, Math::pow, StrictMath::pow);
        checkPairs("hypot", 1, Math::hypot, StrictMath::hypot);
        checkPairs("atan2", 3, Math::atan2, StrictMath::atan2);
        exactResults();
    }
}
