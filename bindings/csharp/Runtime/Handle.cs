using System;
using System.Runtime.InteropServices;

namespace Almanac.Library
{
    /// <summary>
    /// Owns something of the library's. That is freed after Dispose or the finaliser, once the last
    /// call that borrowed it has returned.
    /// </summary>
    sealed class Handle : SafeHandle
    {
        readonly Action<IntPtr> free;

        public Handle(IntPtr owned, Action<IntPtr> free) : base(IntPtr.Zero, true)
        {
            this.free = free;
            SetHandle(owned);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            free(handle);
            return true;
        }

        public struct Loan : IDisposable
        {
            readonly Handle lender;

            public Loan(Handle lender)
            {
                bool wasLent = false;
                lender.DangerousAddRef(ref wasLent);
                this.lender = lender;
            }

            public IntPtr Pointer => lender.handle;

            public void Dispose() => lender.DangerousRelease();
        }
    }
}
