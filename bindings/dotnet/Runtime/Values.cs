#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Pixelstep
{
    /// <summary>Names a collider in a world, and in its clones and saves.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Id : IEquatable<Id>
    {
        private readonly ulong _value;

        /// <summary>The id that has this <see cref="Value"/>.</summary>
        public Id(ulong value) => _value = value;

        /// <summary>The id as a number, for the game's own saves.</summary>
        public ulong Value => _value;

        /// <summary>Whether two are the same.</summary>
        public static bool operator ==(Id left, Id right) => left.Equals(right);

        /// <summary>Whether two differ.</summary>
        public static bool operator !=(Id left, Id right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Id other) => _value == other._value;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Id other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => _value.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"id {_value}";
    }

    public readonly partial struct PixelPoint
    {
        /// <summary>The pixel at x, y.</summary>
        public PixelPoint(int x, int y) => (_x, _y) = (x, y);

        /// <summary>Gives both coordinates.</summary>
        public void Deconstruct(out int x, out int y) => (x, y) = (_x, _y);

        /// <inheritdoc/>
        public override string ToString() => $"({_x}, {_y})";
    }

    /// <summary>Which colliders a query finds. The default finds all that are switched on.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Filter
    {
        private const int MaxExclusions = 8;
        private const Kind SolidBodies = Kind.SolidBody | Kind.PushableBody;

        // The layout of pxs_filter, whose array needs `unsafe` to lie inside the struct.
        private readonly int _size;
        private readonly Kind _kinds;
        private uint _layers;
        private fixed ulong _excluded[MaxExclusions];

        /// <summary>Finds these kinds, on any layer.</summary>
        public Filter(Kind kinds) => (_size, _kinds, _layers) = (sizeof(Filter), kinds, uint.MaxValue);

        /// <summary>Finds every kind.</summary>
        public static Filter All => new Filter(SolidBodies | Kind.Solid | Kind.OneWay | Kind.Sensor | Kind.Body);

        /// <summary>Finds what stops a plain body from every side.</summary>
        public static Filter Blocking => new Filter(SolidBodies | Kind.Solid);

        /// <summary>Finds all three kinds of body.</summary>
        public static Filter Bodies => new Filter(SolidBodies | Kind.Body);

        internal readonly Filter OrAll => _size == 0 ? All : this;

        /// <summary>A copy that finds only colliders on one of these layers, a bit for each.</summary>
        public readonly Filter WithLayers(uint layers)
        {
            Filter filter = OrAll;
            filter._layers = layers;
            return filter;
        }

        /// <summary>A copy that also leaves out this collider, such as the one that is asking.</summary>
        /// <exception cref="InvalidOperationException">It leaves out eight already.</exception>
        public readonly Filter Excluding(Id id)
        {
            Filter filter = OrAll;
            int free = new Span<ulong>(filter._excluded, MaxExclusions).IndexOf(0UL);
            if (free < 0)
                throw new InvalidOperationException($"A filter can exclude at most {MaxExclusions} colliders.");
            filter._excluded[free] = id.Value;
            return filter;
        }
    }

    /// <summary>Adds a gamepad's stick to one tick's input.</summary>
    public static class ControlsExtensions
    {
        /// <summary>The same buttons with a stick, each axis from -1 to 1, and y down.</summary>
        public static unsafe Controls WithStick(this Controls controls, float x, float y)
        {
            Native.Check(Native.pxs_input_with_stick(controls, x, y, &controls));
            return controls;
        }
    }
}
