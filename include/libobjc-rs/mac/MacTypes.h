/* The Mac's own names for numbers. */

#ifndef OBJC_MAC_MACTYPES_H
#define OBJC_MAC_MACTYPES_H

typedef unsigned char UInt8;
typedef signed char SInt8;
typedef unsigned short UInt16;
typedef short SInt16;
typedef unsigned int UInt32;
typedef int SInt32;
typedef unsigned long long UInt64;
typedef long long SInt64;
typedef float Float32;
typedef double Float64;

/* The X Toolkit has another Boolean, for which its wrapper makes the name a macro. */
#ifndef Boolean
typedef UInt8 Boolean;
#endif
typedef UInt8 Byte, UTF8Char;
typedef SInt8 SignedByte;
typedef UInt16 UniChar, UTF16Char;
typedef UInt32 FourCharCode, OptionBits;
typedef SInt16 OSErr;
typedef SInt32 OSStatus;

enum { noErr = 0, kNilOptions = 0 };

#ifndef TRUE
#define TRUE 1
#endif
#ifndef FALSE
#define FALSE 0
#endif

#endif
