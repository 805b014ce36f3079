// Draws an instance as a mesh, which fills the unit cube.

// The `w` parts hold the mesh's first quad, its number of quads, whether shadows fall on it, and whether it is
// a sprite's own, which has normals.
layout(location = 0) in vec4 corner;
layout(location = 1) in vec4 across;
layout(location = 2) in vec4 down;
layout(location = 3) in vec4 up;
layout(location = 4) in vec4 texels;
layout(location = 5) in vec4 color;

uniform samplerBuffer meshes;
// These are the columns of the matrix that takes a place into `shadows`.
uniform vec4 sun[4];

// With several samples, a pixel's middle may be off the face, where another face's colours lie.
centroid out vec2 texel;
out vec3 light;
// This says how far a sprite's own mesh faces the sun, and `side` is -1 for a triangle's back.
out float facing;
flat out float side;
out vec3 in_shadows;
flat out vec4 tint;
flat out float takes_shadows;

const vec3 TO_SUN = vec3(-0.42, -0.2, 0.885);

void main() {
    // The quads that a call has beyond this mesh's shrink to a point.
    bool spare = gl_VertexID >= int(across.w) * 4;
    // A mirror image lists its corners the other way round, or its faces would look inwards.
    bool mirrored = dot(cross(across.xyz, down.xyz), up.xyz) < 0.0;
    int own = mirrored ? (gl_VertexID & ~3) + (-gl_VertexID & 3) : gl_VertexID;
    int vertex = int(corner.w) * 4 + (spare ? 0 : own);
    vec4 part = texelFetch(meshes, vertex * 2);
    vec4 paint = texelFetch(meshes, vertex * 2 + 1);

    vec3 place = corner.xyz + part.x * across.xyz + part.y * down.xyz + part.z * up.xyz;
    texel = texels.xy + paint.xy * texels.zw;
    vec3 normal = vec3(0.0);
    if (up.w > 0.0) {
        normal = part.w * normalize(across.xyz) + paint.z * normalize(down.xyz) + vec3(0.0, 0.0, paint.w);
    }
    facing = dot(normal, TO_SUN);
    // A flat value comes from a triangle's last vertex, which tells the two halves of a quad apart.
    side = ((gl_VertexID & 3) == 3) != mirrored ? -1.0 : 1.0;
    light = mix(paint.z, 0.76, up.w) * lamplight(place.xy);
    // The shadow is sampled a little higher, or a solid would be in its own shadow.
    vec3 outside = place + vec3(normal.xy * 1.5, 1.2 + up.w);
    in_shadows = (mat4(sun[0], sun[1], sun[2], sun[3]) * vec4(outside, 1.0)).xyz * 0.5 + 0.5;
    tint = color;
    takes_shadows = mix(part.w, 0.7, up.w) * down.w;
    gl_Position = camera * vec4(place, 1.0);
}
