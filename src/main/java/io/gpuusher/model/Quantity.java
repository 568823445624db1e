package io.gpuusher.model;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Kubernetes quantities as thousandths in a {@code long}: rounded up like the API server's, and saturating. */
public final class Quantity {
    public static final long ONE = 1000;
    /** More than any node holds; also stands for a count that is taken to fit. */
    public static final long AMPLE = Long.MAX_VALUE;

    private static final int MAX_LENGTH = 128;
    private static final Pattern EXPONENT = Pattern.compile("[eE][+-]?\\d+");
    private static final String BINARY = "KMGTPE";
    private static final String DECIMAL = "num kMGTPE";

    private Quantity() {}

    /** Empty if the text is no quantity. The cost does not depend on the magnitude. */
    public static OptionalLong parse(String text) {
        if (text.length() > MAX_LENGTH) {
            return OptionalLong.empty();
        }
        String quantity = text.strip();
        int end = 0;
        while (end < quantity.length() && "0123456789.+-".indexOf(quantity.charAt(end)) >= 0) {
            end++;
        }
        try {
            BigDecimal value = scaled(new BigDecimal(quantity.substring(0, end)), quantity.substring(end));
            BigDecimal thousandths = value.abs().scaleByPowerOfTen(3).setScale(0, RoundingMode.UP);
            return OptionalLong.of(
                    value.signum() * thousandths.min(BigDecimal.valueOf(AMPLE)).longValue());
        } catch (NumberFormatException e) {
            return OptionalLong.empty();
        }
    }

    private static BigDecimal scaled(BigDecimal number, String suffix) {
        if (suffix.isEmpty()) {
            return number;
        }
        int binary = BINARY.indexOf(suffix.charAt(0));
        int decimal = DECIMAL.indexOf(suffix.charAt(0));
        if (suffix.length() == 2 && suffix.endsWith("i") && binary >= 0) {
            return number.multiply(BigDecimal.valueOf(1L << (10 * (binary + 1))));
        }
        if (suffix.length() == 1 && decimal >= 0) {
            return number.scaleByPowerOfTen(3 * (decimal - 3));
        }
        if (!EXPONENT.matcher(suffix).matches()) {
            throw new NumberFormatException("no such suffix");
        }
        // Beyond this range the digits no longer matter: the result saturates or rounds up to 1m.
        BigInteger bound = BigInteger.valueOf(2L * MAX_LENGTH);
        return number.scaleByPowerOfTen(new BigInteger(suffix.substring(1))
                .min(bound)
                .max(bound.negate())
                .intValue());
    }

    public static long add(long a, long b) {
        return a > AMPLE - b ? AMPLE : a + b;
    }

    /** The scheduler counts CPU in thousandths, and everything else in whole units, rounded up. */
    public static long asScheduled(String resource, long amount) {
        return resource.equals("cpu") || amount % ONE == 0 ? amount : add(amount - amount % ONE, ONE);
    }

    public static String format(String resource, long amount) {
        if (amount == AMPLE) {
            return "over 9P";
        }
        if (amount % ONE != 0) {
            return amount + "m";
        }
        long units = amount / ONE;
        boolean bytes = !resource.equals("cpu") && !resource.contains("/");
        int powers = bytes && units != 0 ? Long.numberOfTrailingZeros(units) / 10 : 0;
        return powers == 0 ? Long.toString(units) : (units >> (10 * powers)) + "" + BINARY.charAt(powers - 1) + "i";
    }

    /** Of numbers that are not negative. */
    public static long times(long a, long b) {
        return b != 0 && a > AMPLE / b ? AMPLE : a * b;
    }
}
