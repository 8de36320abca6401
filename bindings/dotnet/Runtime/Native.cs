#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Pixelstep
{
    /// <summary>A call was refused, and changed nothing.</summary>
    public sealed class PixelstepException : Exception
    {
        internal PixelstepException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of reason.</summary>
        public Status Status { get; }
    }

    // The C API takes pointers. Each is to a local or to a pinned span, and is used only during the call.
    internal static unsafe partial class Native
    {
        private const string Library = "pixelstep";

        internal static void Check(Status status)
        {
            if (status != Status.Ok)
                throw new PixelstepException(status, Read(pxs_last_error()));
        }

        internal static string Text(string text, string name) =>
            (text ?? throw new ArgumentNullException(name)).Contains('\0')
                ? throw new ArgumentException("The text has a zero character in it.", name)
                : text;

        internal static int Unsigned(int value, string name) =>
            value >= 0 ? value : throw new ArgumentOutOfRangeException(name, value, "It cannot be negative.");

        internal static string Read(IntPtr text) => Marshal.PtrToStringUTF8(text);

        internal static string Read(byte[] text) => Encoding.UTF8.GetString(text, 0, text.Length - 1);

        internal static Id? OrNull(Id id) => id.Value == 0 ? null : id;

        internal static int? OrNull(int index) => index < 0 ? null : index;

        internal static T[] NewArray<T>(int length) => length == 0 ? Array.Empty<T>() : new T[length];

        /// <summary>Writes the size that a list's first struct must begin with.</summary>
        internal static void SetSize<T>(Span<T> buffer) where T : unmanaged
        {
            if (!buffer.IsEmpty)
                MemoryMarshal.Cast<T, int>(buffer)[0] = sizeof(T);
        }
    }
}
