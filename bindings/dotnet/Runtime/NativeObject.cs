#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Pixelstep
{
    /// <summary>
    /// Something in the native library. The garbage collector frees it in the end, but does not know how
    /// large it is.
    /// </summary>
    public abstract class NativeObject : IDisposable
    {
        private protected NativeObject(Handle handle) => Handle = handle;

        /// <summary>How many have not been freed, for finding leaks.</summary>
        public static int LiveCount => (int)Native.pxs_live_handles();

        internal Handle Handle { get; }

        /// <summary>Frees it now. For a stage's world or a hero's controller, this does nothing.</summary>
        public void Dispose()
        {
            if (Handle.Owner is null)
                Handle.Dispose();
            GC.SuppressFinalize(this);
        }

        private protected static Handle HandleOf(NativeObject value, string name) =>
            (value ?? throw new ArgumentNullException(name)).Handle;
    }

    internal sealed class Handle : SafeHandle
    {
        internal static readonly Handle None = new Handle(IntPtr.Zero, _ => Status.Ok);

        private readonly Func<IntPtr, Status>? _free;

        internal Handle(IntPtr owned, Func<IntPtr, Status> free) : base(IntPtr.Zero, ownsHandle: true) =>
            (handle, _free) = (owned, free);

        internal Handle(IntPtr borrowed, Handle owner) : base(IntPtr.Zero, ownsHandle: false) =>
            (handle, Owner) = (borrowed, owner);

        /// <summary>The stage that it belongs to, which it keeps from being collected.</summary>
        internal Handle? Owner { get; }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle() => _free?.Invoke(handle) == Status.Ok;
    }
}
