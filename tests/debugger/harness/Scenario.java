package harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a public static method that takes a {@link Run} as a test. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Scenario {
    /** Whether it also runs on HotSpot, whose transcript Vitro's must then equal. */
    boolean compared() default true;

    /** Whether it runs a second time, through Eclipse's implementation of JDI. */
    boolean eclipse() default false;

    /** The first and the last release of the JDK on which it runs. */
    int since() default 0;

    int until() default Integer.MAX_VALUE;
}
