import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** StrictMath's native functions agree to the last bit. */
public class StrictResults {
    static final double[] INPUTS = {
            -0.0, 1e-310, 0.3, -0.99, 1, 2.5, 710, 1e22, Double.NEGATIVE_INFINITY, Double.NaN};

    public static void main(String[] args) {
        List<DoubleUnaryOperator> functions = List.of(StrictMath::sin, StrictMath::cos,
                StrictMath::tan, StrictMath::asin, StrictMath::acos, StrictMath::atan,
                StrictMath::log, StrictMath::log10, StrictMath::sqrt, StrictMath::sinh,
                StrictMath::cosh, StrictMath::tanh, StrictMath::expm1, StrictMath::log1p,
                x -> StrictMath.atan2(x, -3), x -> StrictMath.IEEEremainder(x, 0.7));
        for (DoubleUnaryOperator function : functions) {
            for (double input : INPUTS)
                System.out.print(Double.toHexString(function.applyAsDouble(input)) + " ");
            System.out.println();
        }
    }
}
