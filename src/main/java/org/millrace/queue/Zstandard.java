package org.millrace.queue;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** The compression of messages, stored bodies, spools and parcels. Each stream holds native memory until it is closed. */
public final class Zstandard {
    private static final int FASTEST = 1;

    private Zstandard() {}

    /** Writes a payload as one frame with a checksum, and leaves the stream open. */
    public static void compress(Payload payload, OutputStream out) throws IOException {
        if (payload.size() <= Payload.HEAP_LIMIT) {
            // Knowing the size, Zstandard sets up far smaller tables than it does for a stream.
            try (ZstdCompressCtx context = new ZstdCompressCtx()) {
                out.write(context.setLevel(FASTEST).setChecksum(true).compress(payload.bytes()));
            }
        } else {
            try (OutputStream frame = compressing(CloseShieldOutputStream.wrap(out))) {
                payload.writeTo(frame);
            }
        }
    }

    /** The first {@code length} bytes as one frame, without a checksum. */
    public static byte[] compress(byte[] bytes, int length) {
        byte[] frame = new byte[(int) Zstd.compressBound(length)];
        long size = Zstd.compressByteArray(frame, 0, frame.length, bytes, 0, length, FASTEST);
        return Arrays.copyOf(frame, (int) size);
    }

    /** What one frame holds, which is known to be {@code length} bytes. */
    public static byte[] decompress(ByteBuffer frame, int length) {
        byte[] bytes = new byte[length];
        Zstd.decompressByteArray(
                bytes, 0, length, frame.array(), frame.arrayOffset() + frame.position(), frame.remaining());
        return bytes;
    }

    static OutputStream compressing(OutputStream out) throws IOException {
        return new ZstdOutputStreamNoFinalizer(out, RecyclingBufferPool.INSTANCE, FASTEST).setChecksum(true);
    }

    public static InputStream decompressing(InputStream in) throws IOException {
        return new ZstdInputStreamNoFinalizer(in, RecyclingBufferPool.INSTANCE);
    }
}
