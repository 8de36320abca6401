#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Pixelstep
{
    public sealed unsafe partial class World
    {
        internal World(Handle borrowed) : base(borrowed) { }

        /// <summary>Opens a save as a new world and new controllers. Every id is as it was.</summary>
        public static World Load(ReadOnlySpan<byte> bytes, out Controller[] controllers)
        {
            // Most saves have one controller. For any more, the first try says how many.
            for (nuint count = 1; ;)
            {
                var handles = new IntPtr[count];
                IntPtr world;
                Status status;
                fixed (byte* start = &MemoryMarshal.GetReference(bytes))
                fixed (IntPtr* first = handles)
                    status = Native.pxs_world_load(start, (nuint)bytes.Length, &world, first, count, &count);
                if (status == Status.ShortBuffer)
                    continue;
                Native.Check(status);
                controllers = Array.ConvertAll(handles.AsSpan(0, (int)count).ToArray(), it => new Controller(it));
                return new World(world);
            }
        }

        /// <summary>Saves it with any number of its controllers, as bytes that every later release opens.</summary>
        public byte[] Save(params Controller[] controllers)
        {
            // The library checks each handle, so one that is disposed of meanwhile is only an error.
            IntPtr[] handles = Array.ConvertAll(controllers, it => HandleOf(it, nameof(controllers)).DangerousGetHandle());
            nuint size;
            fixed (IntPtr* first = handles)
            {
                Native.Check(Native.pxs_world_save(Handle, first, (nuint)handles.Length, null, 0, &size));
                var bytes = new byte[size];
                fixed (byte* start = bytes)
                    Native.Check(Native.pxs_world_save(Handle, first, (nuint)handles.Length, start, size, &size));
                GC.KeepAlive(controllers);
                return bytes;
            }
        }

        /// <summary>Switches one of a body's rules on or off, such as stop_at_ledges.</summary>
        public void SetRule(Id id, string name, bool value) => SetRule(id, name, value ? 1 : 0);
    }

    public sealed partial class Controller
    {
        internal Controller(Handle borrowed) : base(borrowed) { }

        /// <summary>Switches one value of its feel on or off, such as wall_jump.</summary>
        public void SetFeel(string name, bool value) => SetFeel(name, value ? 1 : 0);
    }
}
